import { tensorKey, tf } from "@shiftwise/backend";
import { type HostTensor, InputError, type Matrix } from "@shiftwise/core";
import { createProgram, type Program, type ProgramOptions } from "@shiftwise/jit";
import { type Architecture, realise } from "../architecture.js";
import type { Draws } from "../likelihoods/likelihood.js";
import { mapValues, nest, within } from "../records.js";
import type { DrawnNetwork } from "./draws.js";

/** Rows per run. A shorter batch is padded, so a row meets the same arithmetic whatever rows come with it. */
const BATCH = 128;

export type Forward = (networks: readonly DrawnNetwork[], x: Matrix) => Promise<Draws>;
export type RunOptions = Pick<ProgramOptions, "compile" | "onWarning">;

/** Runs drawn networks on rows. It compiles on first use, and holds nothing that needs disposing. */
export function createForward(architecture: Architecture, { compile, onWarning }: RunOptions): Forward {
  let cached: { program: Program; backend: string } | undefined;
  let warned = false;
  const warnOnce: RunOptions["onWarning"] = (warning) => {
    if (!warned) onWarning?.(warning);
    warned = true;
  };
  return async (networks, x) => {
    const backend = tf.getBackend();
    const program =
      cached?.backend === backend
        ? cached.program
        : await forwardProgram(architecture, networks[0]!, { compile, onWarning: warnOnce });
    // A compiled program is plain memory. An eager one holds tensors, so it lives for one call.
    if (program.compiled) cached = { program, backend };
    try {
      return await runAll(architecture, program, networks, x);
    } finally {
      if (!program.compiled) program.dispose();
    }
  };
}

function forwardProgram(architecture: Architecture, example: DrawnNetwork, options: RunOptions): Promise<Program> {
  const { likelihood, inputs } = architecture;
  return createProgram(
    (_, given) => {
      const fixed = within("fixed", given);
      const draw = { weights: given.weights!, dropout: example.dropout };
      const { output } = realise(architecture, draw, fixed, { key: tensorKey(given.seed!), training: false }).apply(
        given.x!,
      );
      const noise = likelihood.noise?.(output, fixed);
      return { outputs: { logits: likelihood.logits(output), ...(noise && { noise }) } };
    },
    {
      ...options,
      inputs: {
        x: { shape: [BATCH, inputs.features.length] },
        weights: { shape: [example.weights.length] },
        seed: { shape: [2], dtype: "int32" },
        ...nest(
          "fixed",
          mapValues(example.fixed, ({ shape }) => ({ shape })),
        ),
      },
    },
  );
}

async function runAll(
  { likelihood }: Architecture,
  program: Program,
  networks: readonly DrawnNetwork[],
  x: Matrix,
): Promise<Draws> {
  const { width } = likelihood;
  const batch = new Float32Array(BATCH * x.cols);
  const blank = (): Matrix<Float32Array> => ({ rows: x.rows, cols: width, data: new Float32Array(x.rows * width) });
  const decoded = [];
  for (const { weights, fixed, key } of networks) {
    const values = mapValues(fixed, ({ data }) => data as Float32Array);
    const inputs = { x: batch, weights, seed: Int32Array.from(key), ...nest("fixed", values) };
    const logits = blank();
    const noise = likelihood.noise && blank();
    for (let start = 0; start < x.rows; start += BATCH) {
      const rows = Math.min(BATCH, x.rows - start);
      batch.fill(0, rows * x.cols).set(x.data.subarray(start * x.cols, (start + rows) * x.cols));
      program.run(inputs);
      const outputs = await program.outputs();
      const copy = (from: HostTensor, to: Matrix): void =>
        to.data.set(from.data.subarray(0, rows * width), start * width);
      copy(outputs.logits!, logits);
      if (noise) copy(outputs.noise!, noise);
    }
    checkFinite(logits);
    if (noise) checkFinite(noise);
    decoded.push(likelihood.decode(logits, noise));
  }
  return { means: decoded.map(({ mean }) => mean), sds: decoded.flatMap(({ sd }) => sd ?? []) };
}

function checkFinite({ data, cols }: Matrix): void {
  for (let at = 0; at < data.length; at++) {
    if (Number.isFinite(data[at])) continue;
    throw new InputError(
      "NOT_FINITE",
      `The prediction for row [${Math.floor(at / cols)}] overflows. Check that row for a huge value or a wrong unit.`,
    );
  }
}
