import { type Tensors, tensorKey, tf } from "@shiftwise/backend";
import { type AnyMatrix, denseRows, InputError, type Matrix } from "@shiftwise/core";
import { createProgram, type Program, type ProgramOptions } from "@shiftwise/jit";
import { type Architecture, type Realisation, realise } from "../architecture.js";
import { mapValues, nest, within } from "../records.js";
import type { DrawnNetwork } from "./draws.js";

/** Rows per run. A shorter batch is padded, so that a row's result is the same to the bit in any batch. */
const BATCH = 128;
/** The most networks in one run. */
const MAX_NETWORKS_PER_RUN = 16;

export type RunOptions = Pick<ProgramOptions, "compile" | "onWarning">;
type Matrices = Readonly<Record<string, Matrix>>;

/** What to compute from one network: `[n, …]` tensors, from the batch's rows and the parameters that have no posterior. */
type Readout = (network: Realisation, rows: Tensors, fixed: Tensors) => Tensors;

/** Receives one network's results for one batch of rows, which begins at row `start`. */
type Take = (results: Matrices, place: { readonly network: number; readonly start: number }) => void;
type RowFields = Readonly<Record<string, AnyMatrix>> & { readonly x: AnyMatrix };
type Reader = (networks: readonly DrawnNetwork[], rows: RowFields, take: Take) => Promise<void>;

/** Runs a readout on drawn networks. It compiles on first use, and holds nothing that needs disposing. */
export function createReader(architecture: Architecture, readout: Readout, options: RunOptions): Reader {
  let cached: { program: Program; form: string } | undefined;
  let warned = false;
  const onWarning: RunOptions["onWarning"] = (warning) => {
    if (!warned) options.onWarning?.(warning);
    warned = true;
  };
  return async (networks, rows, take) => {
    if (rows.x.rows === 0) return;
    const compiles = options.compile ?? tf.getBackend() === "wasm";
    const together = compiles ? networksPerRun(networks) : 1;
    const form = JSON.stringify([tf.getBackend(), together, mapValues(rows, ({ cols }) => cols)]);
    const program =
      cached?.form === form
        ? cached.program
        : await readoutProgram(architecture, readout, networks.slice(0, together), rows, {
            compile: options.compile,
            onWarning,
          });
    // A compiled program is plain memory. An eager one holds tensors, so it lives for one call.
    if (program.compiled) cached = { program, form };
    try {
      for (let first = 0; first < networks.length; first += together)
        await runBatches(program, networks.slice(first, first + together), together, rows, (results, place) =>
          take(results, { ...place, network: first + place.network }),
        );
    } finally {
      if (!program.compiled) program.dispose();
    }
  };
}

/** Networks that differ only in their dropout masks share a program, which computes once all that precedes a mask. */
function networksPerRun(networks: readonly DrawnNetwork[]): number {
  const first = networks[0]!;
  const hasSameWeights = ({ weights, fixed }: DrawnNetwork): boolean =>
    fixed === first.fixed && weights.every((weight, at) => weight === first.weights[at]);
  if (!first.dropout || !networks.every(hasSameWeights)) return 1;
  return Math.ceil(networks.length / Math.ceil(networks.length / MAX_NETWORKS_PER_RUN));
}

function readoutProgram(
  architecture: Architecture,
  readout: Readout,
  group: readonly DrawnNetwork[],
  rows: RowFields,
  options: RunOptions,
): Promise<Program> {
  const example = group[0]!;
  const rowShapes = mapValues(rows, ({ cols }) => ({ shape: [BATCH, cols] }));
  const fixedShapes = mapValues(example.fixed, ({ shape }) => ({ shape }));
  return createProgram(
    (_, given) => {
      const fixed = within("fixed", given);
      const draw = { weights: given.weights!, dropout: example.dropout };
      const outputs = tf.unstack(given.seeds!).flatMap((seed, at) => {
        const network = realise(architecture, draw, fixed, { key: tensorKey(seed), training: false });
        return Object.entries(nest(String(at), readout(network, within("rows", given), fixed)));
      });
      return { outputs: Object.fromEntries(outputs) };
    },
    {
      ...options,
      inputs: {
        weights: { shape: [example.weights.length] },
        seeds: { shape: [group.length, 2], dtype: "int32" },
        ...nest("rows", rowShapes),
        ...nest("fixed", fixedShapes),
      },
    },
  );
}

async function runBatches(
  program: Program,
  group: readonly DrawnNetwork[],
  together: number,
  rows: RowFields,
  take: Take,
): Promise<void> {
  const seeds = new Int32Array(2 * together);
  seeds.set(group.flatMap(({ key }) => [...key]));
  const batch = mapValues(rows, ({ cols }) => new Float32Array(BATCH * cols));
  const fixed = mapValues(group[0]!.fixed, ({ data }) => data as Float32Array);
  // Every run gets all its inputs, since another call may use the program while this one waits.
  const inputs = { weights: group[0]!.weights, seeds, ...nest("fixed", fixed) };
  for (let start = 0; start < rows.x.rows; start += BATCH) {
    const count = Math.min(BATCH, rows.x.rows - start);
    const filled = mapValues(rows, (field, name) => {
      const { data } = denseRows(field, start, start + count);
      if (count === BATCH && data instanceof Float32Array) return data;
      batch[name]!.fill(0, data.length).set(data);
      return batch[name]!;
    });
    program.run({ ...inputs, ...nest("rows", filled) });
    const outputs = await program.outputs();
    for (let network = 0; network < group.length; network++) {
      const results = mapValues(within(String(network), outputs), ({ data }) => {
        const cols = data.length / BATCH;
        return checkFinite({ rows: count, cols, data: (data as Float32Array).subarray(0, count * cols) }, start);
      });
      take(results, { network, start });
    }
  }
}

function checkFinite(results: Matrix, start: number): Matrix {
  const { data, cols } = results;
  for (let at = 0; at < data.length; at++) {
    if (Number.isFinite(data[at])) continue;
    throw new InputError(
      "NOT_FINITE",
      `The prediction for row [${start + Math.floor(at / cols)}] overflows. ` +
        "Check that row for a huge value or a wrong unit.",
    );
  }
  return results;
}
