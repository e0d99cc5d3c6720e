import { type Tensors, tensorKey } from "@shiftwise/backend";
import { deriveKey, type Key } from "@shiftwise/core";
import type { InputSpec } from "@shiftwise/jit";
import { type Batch, type Stream, toStream } from "../data/stream.js";
import { mapValues, nest, within } from "../records.js";
import type { Term } from "../term.js";
import { type BatchSource, independentBatches, shuffledBatches } from "./batches.js";
import { checkDomains, domainBatches } from "./domain-batches.js";
import { splitForTuning, withoutLabels } from "./held-out.js";
import type { Problem } from "./problem.js";
import type { StepInputs } from "./step.js";

/** The inputs of one member's steps, as plain arrays. */
export interface Feed {
  readonly key: Key;
  readonly specs: Readonly<Record<string, InputSpec>>;
  /** The arrays are reused by the next call, which costs nothing if it is for the same step. */
  at(step: number): Readonly<Record<string, Float32Array | Int32Array>>;
}

const hasOwnBatch = ({ rows, tuning, independentRows = false }: Term): boolean =>
  rows !== undefined || tuning !== undefined || independentRows;

/** Named by folder: `STREAM` for the shared batch, and `termN/STREAM` for a term's own. */
function batchSources(problem: Problem, key: Key): [string, BatchSource][] {
  const { batchSize, terms } = problem;
  const { byDomain } = problem.architecture.network;
  if (byDomain) checkDomains(problem.streams.source, problem.validation);
  const streams = Object.entries(problem.streams);
  return streams.flatMap(([name, rows]): [string, BatchSource][] => [
    [
      name,
      byDomain
        ? domainBatches(rows, byDomain, problem.rows, deriveKey(key, name))
        : shuffledBatches(rows, Math.min(batchSize, rows.x.rows), deriveKey(key, name)),
    ],
    ...terms.flatMap((term, at): [string, BatchSource][] => {
      if (!hasOwnBatch(term)) return [];
      const size = term.rows === undefined ? Math.min(batchSize, rows.x.rows) : Math.ceil(term.rows / streams.length);
      const among = term.tuning && splitForTuning(problem, name, rows).kept;
      const batches = term.independentRows ? independentBatches : shuffledBatches;
      return [[`term${at}/${name}`, batches(withoutLabels(rows), size, deriveKey(key, name, at), among, term.strata)]];
    }),
  ]);
}

export function createFeed(problem: Problem, member: number): Feed {
  const { terms, optimiser, steps } = problem;
  const key = deriveKey(problem.key, "member", member);
  const stepKey = deriveKey(key, "step");
  const sources = batchSources(problem, deriveKey(key, "batches"));
  const optimisers = [optimiser, ...terms.map(({ own }) => own?.optimiser)];
  const seed = new Int32Array(2);
  const progress = new Float32Array(1);
  const count = new Float32Array(1);
  const learningRates = new Float32Array(optimisers.length);

  const specs: Record<string, InputSpec> = {
    seed: { shape: [2], dtype: "int32" },
    progress: { shape: [] },
    count: { shape: [] },
    learningRates: { shape: [optimisers.length] },
  };
  const arrays = { seed, progress, count, learningRates };
  for (const [folder, source] of sources) {
    const fields = mapValues(source.shapes, (shape) => ({ shape }));
    Object.assign(specs, nest(folder, fields));
    Object.assign(arrays, nest(folder, source.at(0)));
  }
  let filled: number | undefined;
  return {
    key,
    specs,
    at(step) {
      if (step === filled) return arrays;
      seed.set(deriveKey(stepKey, step));
      progress[0] = Math.min(1, step / steps);
      count[0] = step + 1;
      optimisers.forEach((each, at) => (learningRates[at] = each?.learningRate(progress[0]!) ?? 0));
      for (const [, source] of sources) source.at(step);
      filled = step;
      return arrays;
    },
  };
}

function withSets(fields: Tensors): Stream {
  const { mask, shares } = within("sets", fields);
  return { ...toStream(fields), ...(mask && shares && { sets: { mask, shares } }) };
}

export function toStepInputs({ streams, terms }: Problem, inputs: Tensors): StepInputs {
  const batchOf = (tensors: Tensors): Batch =>
    mapValues(streams, (_, name) => withSets(within(name, tensors))) as Batch;
  const batch = batchOf(inputs);
  return {
    batch,
    termBatches: terms.map((term, at) => (hasOwnBatch(term) ? batchOf(within(`term${at}`, inputs)) : batch)),
    key: tensorKey(inputs.seed!),
    progress: inputs.progress!,
    count: inputs.count!,
    learningRates: inputs.learningRates!,
  };
}
