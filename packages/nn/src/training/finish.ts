import { tensorKey, tf, valueAndGradients } from "@shiftwise/backend";
import { denseRows, deriveKey, type HostTensor, type Matrix } from "@shiftwise/core";
import { createProgram, type Program } from "@shiftwise/jit";
import { realise } from "../architecture.js";
import { toStream } from "../data/stream.js";
import type { Evaluated, FinishContext, Snapshot } from "../posterior.js";
import type { RunOptions } from "../prediction/readout.js";
import { type Arrays, mapValues, nest, readBack, toTensors } from "../records.js";
import { weightCount } from "../weights.js";
import { createFeed, type Feed, toStepInputs } from "./feed.js";
import type { Problem } from "./problem.js";
import { termsLoss } from "./step.js";

const ROWS_AT_ONCE = 512;

/** Runs the posterior's `finish`, if it has one, on a trained member. */
export async function finishMember(
  problem: Problem,
  snapshot: Snapshot,
  member: number,
  options: RunOptions,
): Promise<Snapshot> {
  const { architecture, inference, streams, terms } = problem;
  if (!inference.finish) return snapshot;
  const feed = createFeed(problem, member);
  let program: Program | undefined;
  const termGradient: FinishContext["termGradient"] = async (weights, step) => {
    program ??= await termGradientProgram(problem, snapshot, feed, options);
    program.run({ ...feed.at(step), progress: Float32Array.of(1), weights });
    return (await program.outputs()).weights!.data as Float32Array;
  };
  try {
    const posterior = await inference.finish(snapshot.posterior, {
      architecture,
      fixed: snapshot.fixed,
      source: streams.source,
      evaluate: (weights) => evaluate(problem, weights, snapshot.fixed),
      ...(terms.length > 0 && { termGradient }),
      key: deriveKey(feed.key, "finish"),
    });
    return { ...snapshot, posterior };
  } finally {
    program?.dispose();
  }
}

function termGradientProgram(problem: Problem, snapshot: Snapshot, feed: Feed, options: RunOptions): Promise<Program> {
  const settings = Object.entries(snapshot.terms).map(
    ([name, value]) => [`term${name.replace("/", "/params/")}`, value] as const,
  );
  return createProgram(
    (state, inputs) => {
      const stepInputs = toStepInputs(problem, inputs);
      const { gradients } = valueAndGradients(
        ({ weights }) => termsLoss(problem, state, stepInputs, { weights: weights! }),
        { weights: inputs.weights! },
      );
      return { outputs: gradients };
    },
    {
      ...options,
      state: { ...nest("frozen", snapshot.fixed), ...Object.fromEntries(settings) },
      inputs: { ...feed.specs, weights: { shape: [weightCount(problem.architecture.layout)] } },
    },
  );
}

async function* evaluate(problem: Problem, weights: Float32Array, fixed: Arrays): AsyncGenerator<Evaluated> {
  const { architecture, streams, key } = problem;
  const asMatrix = ({ shape, data }: HostTensor): Matrix<Float32Array> => {
    return { rows: shape[0]!, cols: data.length / shape[0]!, data: data as Float32Array };
  };
  for (const stream of Object.values(streams).filter(({ y }) => y)) {
    for (let start = 0; start < stream.x.rows; start += ROWS_AT_ONCE) {
      const rows = Math.min(ROWS_AT_ONCE, stream.x.rows - start);
      const fields = mapValues(stream, (field) => {
        const { cols, data } = denseRows(field!, start, start + rows);
        return { shape: [rows, cols], data };
      });
      const results = await readBack(() => {
        const { x, domains, weights: rowWeights } = toStream(toTensors(fields));
        const params = toTensors(fixed);
        const draw = { weights: tf.tensor1d(weights) };
        const network = realise(architecture, draw, params, { key: tensorKey(key), training: false });
        const { features, output } = network.apply(x, domains && { domains });
        const { likelihood } = architecture;
        const noise = likelihood.outputNoise?.(output, params) ?? likelihood.noise?.(output, params);
        return { x, features, output, ...(noise && { noise }), ...(rowWeights && { weights: rowWeights }) };
      });
      const { x, features, output, ...optional } = mapValues(results, asMatrix);
      yield { x: x!, features: features!, output: output!, ...optional };
    }
  }
}
