import { checkOption, createKey, deriveKey, InputError, refuseUnknown, type Warning } from "@shiftwise/core";
import { findColumn, matchName, type Table, type Task } from "@shiftwise/datasets";
import type { Samples } from "@shiftwise/shift";
import { counted } from "../wording/words.js";
import { adviceFor, overlapWarnings, separatorWarnings } from "./advice.js";
import { type ClassShift, type ClassShiftPlan, planClassShift } from "./class-shift.js";
import { bothSides, pairColumns } from "./columns.js";
import { compareColumn } from "./compare-column.js";
import { type Findings, findShift, judgeColumns } from "./findings.js";
import { type ClassSamples, estimateShares, type ShareEstimates } from "./shares.js";

export interface DiagnoseOptions {
  /** The source's label column. It is left out of the comparison, and never read in the target. */
  readonly label?: string;
  /** @default what the label's values show */
  readonly task?: Task;
  /** Columns to leave out. */
  readonly drop?: readonly string[];
  /** The chance of calling two samples of one population different. @default 0.05 */
  readonly level?: number;
  /** @default 0 */
  readonly seed?: number;
}

export interface Diagnosis extends Findings {
  readonly rows: Samples<number>;
  /** The columns that only one table has, which are left out. */
  readonly onlyIn: Samples<readonly string[]>;
  /** The findings without the columns that separate the tables by themselves, if there are any and others too. */
  readonly withoutSeparating?: Findings;
  /** With a label of classes. */
  readonly classShift?: ClassShift;
  /** What to try next, in plain words. */
  readonly advice: readonly string[];
  readonly warnings: readonly Warning[];
  /** One for each source row, averaging 1, under which the source resembles the target. */
  readonly weights: Float64Array;
}

/** With fewer rows than this in a table, only a gross shift can be seen. */
const FEW_ROWS = 30;

/** Whether two tables differ, where, and how far the source can stand in for the target. */
export function diagnose(tables: Samples<Table>, options: DiagnoseOptions = {}): Diagnosis {
  refuseUnknown("diagnose", options, { label: true, task: true, drop: true, level: true, seed: true });
  const { comparings, classes, conclude } = planDiagnosis(tables, options);
  return conclude(
    comparings.map((input) => findShift(...input)),
    classes?.samples && estimateShares(classes.samples),
  );
}

/** The slow parts of a diagnosis, which may run elsewhere. */
export interface DiagnosisJobs {
  findShift(...input: Parameters<typeof findShift>): Promise<ReturnType<typeof findShift>>;
  estimateShares(samples: ClassSamples): Promise<ShareEstimates>;
}

/** `diagnose`, with its slow parts as jobs. */
export async function diagnoseOn(
  jobs: DiagnosisJobs,
  tables: Samples<Table>,
  options: DiagnoseOptions,
): Promise<Diagnosis> {
  const { comparings, classes, conclude } = planDiagnosis(tables, options);
  const comparing = Promise.all(comparings.map((input) => jobs.findShift(...input)));
  const results = await Promise.all([comparing, classes?.samples && jobs.estimateShares(classes.samples)]);
  return conclude(...results);
}

interface DiagnosisPlan {
  /** Over all the columns, and then without those that separate the tables. */
  readonly comparings: readonly Parameters<typeof findShift>[];
  readonly classes?: ClassShiftPlan;
  readonly conclude: (
    compared: readonly ReturnType<typeof findShift>[],
    estimate?: ReturnType<typeof estimateShares>,
  ) => Diagnosis;
}

function planDiagnosis(tables: Samples<Table>, options: DiagnoseOptions): DiagnosisPlan {
  const level = checkOption("level", options.level ?? 0.05, "fraction");
  const key = createKey(options.seed ?? 0);
  const warnings = (["source", "target"] as const).flatMap((side) => checkTable(tables?.[side], side));
  const { source, target } = tables;
  const label = options.label === undefined ? undefined : findColumn(source, options.label, "the label");
  const dropped = (options.drop ?? [])
    .filter((name) => name !== "")
    .map((name) => matchName(target.columns, name) ?? findColumn(source, name, "to be dropped"));
  const { pairs, onlyIn, ...paired } = pairColumns(tables, label === undefined ? dropped : [label, ...dropped]);

  const comparisons = pairs.map(compareColumn);
  const separating = judgeColumns(comparisons, level).filter(({ separates }) => separates);
  const isKept = ({ name }: { readonly name: string }): boolean => !separating.some((column) => column.name === name);
  const comparings: Parameters<typeof findShift>[] = [[pairs, level, key, comparisons]];
  if (separating.length > 0 && pairs.some(isKept))
    comparings.push([pairs.filter(isKept), level, key, comparisons.filter(isKept)]);
  const classes =
    label === undefined
      ? undefined
      : planClassShift(comparings.at(-1)![0], { source, label, task: options.task }, deriveKey(key, "classes"));

  const conclude: DiagnosisPlan["conclude"] = (compared, estimate) => {
    const [whole, rest] = [compared[0]!, compared[1]];
    const { findings, weights } = rest ?? whole;
    const labelled = classes?.conclude(findings, estimate);
    warnings.push(...paired.warnings, ...overlapWarnings(whole.findings), ...(labelled?.warnings ?? []));
    warnings.push(...separatorWarnings(separating, rest !== undefined));
    return {
      ...whole.findings,
      rows: bothSides(tables, ({ rows }) => rows),
      onlyIn,
      ...(rest && { withoutSeparating: rest.findings }),
      ...(labelled?.classShift && { classShift: labelled.classShift }),
      advice: adviceFor(findings, separating, labelled?.classShift),
      warnings,
      weights,
    };
  };
  return { comparings, classes, conclude };
}

function checkTable(table: Table | undefined, side: string): Warning[] {
  if (!Array.isArray(table?.columns))
    throw new InputError(
      "BAD_OPTION",
      `${side} is not a table. Pass { source, target }, each from parseCsv or the like.`,
    );
  const { name, rows, warnings } = table;
  if (rows < 2)
    throw new InputError("EMPTY_TABLE", `${name} has ${rows === 0 ? "no rows" : "one row"}. Give at least two.`);
  const message = `${name} has only ${counted(rows, "row")}, so all but a gross shift would be missed. Give ${FEW_ROWS} or more.`;
  return [...warnings, ...(rows < FEW_ROWS ? [{ code: "FEW_ROWS", message }] : [])];
}
