import { createKey, deriveKey, permutation } from "@shiftwise/core";
import { selectRows, type Table } from "@shiftwise/datasets";
import type { Samples } from "@shiftwise/shift";
import { diagnose, diagnoseOn, type DiagnoseOptions, type Diagnosis, type DiagnosisJobs } from "./diagnose.js";

/** The most rows of each table that are compared at once. */
const BLOCK = { source: 100_000, target: 50_000 };

export interface Compared {
  readonly diagnosis: Diagnosis;
  /** The rows on which the findings rest. */
  readonly tables: Samples<Table>;
}

/**
 * `diagnose` in bounded memory. The source is dealt at random into blocks, and each is compared with one sample of the
 * target. The first gives the findings, and the others only their rows' weights. `classes` has each source row's.
 */
export async function diagnoseInBlocks(
  jobs: DiagnosisJobs,
  whole: Samples<Table>,
  options: DiagnoseOptions & { readonly seed: number },
  classes?: Float64Array,
  most = BLOCK,
): Promise<Compared> {
  const shuffled = (side: keyof Samples): Int32Array =>
    permutation(deriveKey(createKey(options.seed), "blocks", side), whole[side].rows);
  const part = (table: Table, rows: Int32Array): Table => (rows.length < table.rows ? selectRows(table, rows) : table);
  const target = part(whole.target, shuffled("target").slice(0, most.target).sort());
  const [sourceRows, ...others] = deal(shuffled("source"), Math.ceil(whole.source.rows / most.source), classes);
  const tables = { source: part(whole.source, sourceRows!), target };
  const first = await diagnoseOn(jobs, tables, options);

  const weights = new Float64Array(whole.source.rows).fill(1);
  const fill = (rows: Int32Array, own: Float64Array): void => rows.forEach((row, at) => (weights[row] = own[at]!));
  fill(sourceRows!, first.weights);
  const drop = [...(options.drop ?? []), options.label ?? ""];
  for (const rows of first.shifted ? others : [])
    fill(rows, diagnose({ source: part(whole.source, rows), target }, { drop, seed: options.seed }).weights);

  const times = whole.source.rows / tables.source.rows;
  const diagnosis: Diagnosis = {
    ...first,
    rows: { source: whole.source.rows, target: whole.target.rows },
    effectiveSampleSize: times * first.effectiveSampleSize,
    weightsEffectiveSize: times * first.weightsEffectiveSize,
    weights,
  };
  return { diagnosis, tables };
}

/** Each block in rising order. The first holds a row of every class, since its findings list their shares. */
function deal(order: Int32Array, count: number, classes?: Float64Array): Int32Array[] {
  const blocks = Array.from({ length: count }, (): number[] => []);
  const seen = new Set<number | undefined>();
  order.forEach((row, place) => {
    blocks[seen.has(classes?.[row]) ? place % count : 0]!.push(row);
    seen.add(classes?.[row]);
  });
  return blocks.map((rows) => Int32Array.from(rows).sort());
}
