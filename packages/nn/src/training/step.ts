import { subkey, type Tensor, type TensorKey, type Tensors, tf, valueAndGradients } from "@shiftwise/backend";
import { InputError } from "@shiftwise/core";
import { realise } from "../architecture.js";
import type { Batch, Stream, StreamName } from "../data/stream.js";
import type { Outputs } from "../networks/network.js";
import { mapValues, nest, within } from "../records.js";
import type { OwnParameters, Term, TermContext } from "../term.js";
import type { Draw } from "../weights.js";
import { clipGradients, needsClipping } from "./gradient-clipping.js";
import type { Problem } from "./problem.js";

// The state is one flat record:
//   learned/posterior/*, learned/point/*   what the shared loss trains
//   frozen/*                               what no gradient trains
//   optimiser/*
//   recentGradient                         where the gradient may spike
//   term3/params/*, term3/optimiser/*      what the fourth term owns

/** Everything that changes from step to step. All but the batch and the key are scalars. */
export interface StepInputs {
  readonly batch: Batch;
  /** What each term sees: the same batch, or one of its own. */
  readonly termBatches: readonly Batch[];
  readonly key: TensorKey;
  readonly progress: Tensor;
  /** From 1. */
  readonly count: Tensor;
  /** `[1 + terms]`: the shared learning rate, then each term's own. */
  readonly learningRates: Tensor;
}

type Contexts = (term: number, params: Tensors) => TermContext;

function contextFor({ domains, sets }: Stream): Tensors | undefined {
  return sets ? { mask: sets.mask } : domains && { domains };
}

/** The frozen parameters that a network with `byDomain` computes from this step's batch. */
function observed({ architecture, steps }: Problem, state: Tensors, { batch, key, count }: StepInputs): Tensors {
  const { byDomain } = architecture.network;
  if (!byDomain) return {};
  const fixed = { ...within("frozen", state), ...within("learned/point", state) };
  const last = count.greaterEqual(steps).toFloat();
  return nest("frozen", byDomain.observe(fixed, batch, { key: subkey(key, "observe"), count, last }));
}

/** Draws a network, and gives the contexts in which terms see it. */
function drawNetwork(
  { architecture, inference }: Problem,
  state: Tensors,
  { batch, termBatches, key, progress }: StepInputs,
  draw: Draw = inference.sample(within("learned/posterior", state), subkey(key, "posterior")),
): { draw: Draw; outputs: TermContext["outputs"]; contextOf: Contexts } {
  const fixed = { ...within("frozen", state), ...within("learned/point", state) };
  const network = realise(architecture, draw, fixed, { key, training: true });
  // A rule compares rows, so it needs one function for all of them, and not a dropout mask for each.
  const { h } = draw.dropout ? realise(architecture, draw, fixed, { key, training: false }) : network;
  const computed = new Map<StreamName, Outputs>();
  function outputs(name: StreamName): Outputs {
    const stream = batch[name];
    if (!stream) throw new InputError("MISSING_STREAM", `A term needs ${name} rows. Pass them to fit as "${name}".`);
    // A result made inside a nested gradient is freed when that ends.
    if (computed.get(name)?.output.isDisposed ?? true) computed.set(name, network.apply(stream.x, contextFor(stream)));
    return computed.get(name)!;
  }
  const contextOf: Contexts = (term, params) => {
    return { batch: termBatches[term]!, h, outputs, network, key: subkey(key, "term", term), progress, params };
  };
  return { draw, outputs, contextOf };
}

/** The summands of the loss: the mean negative log-likelihood, the penalty over N, then each weighted term. */
function summands(problem: Problem, state: Tensors, inputs: StepInputs): Tensor[] {
  const { architecture, inference, streams, rows } = problem;
  const { draw, outputs, contextOf } = drawNetwork(problem, state, inputs);
  let negLogLikelihood: Tensor = tf.scalar(0);
  for (const name of ["source", "labelledTarget"] as const) {
    const { y, weights } = inputs.batch[name] ?? {};
    if (!y) continue;
    const perRow = architecture.likelihood.negLogLikelihood(outputs(name).output, y, within("learned/point", state));
    const mean = (weights ? perRow.mul(weights) : perRow).mean();
    negLogLikelihood = negLogLikelihood.add(mean.mul(streams[name]!.x.rows / rows));
  }
  const weighted = weightedTerms(problem, state, contextOf);
  return [negLogLikelihood, inference.penalty(within("learned/posterior", state), draw).div(rows), ...weighted];
}

function weightedTerms({ terms }: Problem, state: Tensors, contextOf: Contexts): Tensor[] {
  return terms.map((term, at) =>
    checkScalar(term, term.loss(contextOf(at, within(`term${at}/params`, state)))).mul(term.weight ?? 1),
  );
}

/** The sum of the weighted terms, for one given network. */
export function termsLoss(problem: Problem, trained: Tensors, inputs: StepInputs, draw: Draw): Tensor {
  const state = { ...trained, ...observed(problem, trained, inputs) };
  return tf.addN(weightedTerms(problem, state, drawNetwork(problem, state, inputs, draw).contextOf));
}

function checkScalar({ name }: Term, loss: Tensor): Tensor {
  if (loss.size === 1) return loss.reshape([]);
  throw new InputError("BAD_TERM", `"${name}" returned shape [${loss.shape.join(", ")}]. Return one number: its mean.`);
}

/**
 * Applies `update` to each term that owns parameters, such as a critic. The network is a constant for these updates.
 */
function updateOwnParameters(
  problem: Problem,
  state: Tensors,
  inputs: StepInputs,
  update: (own: OwnParameters, context: TermContext, at: number) => { params: Tensors; state: Tensors },
): Tensors {
  if (!problem.terms.some(({ own }) => own)) return {};
  const { contextOf } = drawNetwork(problem, state, inputs);
  const entries = problem.terms.flatMap(({ own }, at) => {
    if (!own) return [];
    const next = update(own, contextOf(at, within(`term${at}/params`, state)), at);
    return Object.entries({ ...nest(`term${at}/params`, next.params), ...nest(`term${at}/optimiser`, next.state) });
  });
  return Object.fromEntries(entries);
}

/** The shared parameters that the optimiser moves: a posterior with an `update` moves its own. */
function optimised({ inference }: Problem, learned: Tensors): Tensors {
  return inference.update ? nest("point", within("point", learned)) : learned;
}

/** Completes a state of `learned/*` and `frozen/*` with the optimiser's and the terms' parts. */
export function initialState(problem: Problem, start: Tensors, inputs: StepInputs): Tensors {
  const settings = problem.terms.flatMap(({ tuning }, at) =>
    Object.entries(
      nest(
        `term${at}/params`,
        mapValues(tuning?.start ?? {}, (value) => tf.scalar(value)),
      ),
    ),
  );
  const owned = updateOwnParameters(problem, start, inputs, (own, context) => {
    const params = own.init(context);
    return { params, state: own.optimiser.init(params) };
  });
  const optimiser = problem.optimiser.init(optimised(problem, within("learned", start)));
  const clipState: Tensors = needsClipping(problem) ? { recentGradient: tf.scalar(0) } : {};
  return { ...start, ...Object.fromEntries(settings), ...owned, ...clipState, ...nest("optimiser", optimiser) };
}

/** One update. Pure, and it reads no tensor's values, which is what lets it be compiled. */
export function trainingStep(
  problem: Problem,
  before: Tensors,
  inputs: StepInputs,
): { state: Tensors; losses: Tensor } {
  const frozen = observed(problem, before, inputs);
  const state = { ...before, ...frozen };
  const learningRate = (at: number): Tensor => inputs.learningRates.slice(at, 1).reshape([]);
  const owned = updateOwnParameters(problem, state, inputs, (own, context, at) => {
    const { steps = 1 } = own;
    let next = { params: context.params, state: within(`term${at}/optimiser`, state) as Tensors };
    for (let inner = 1; inner <= steps; inner++) {
      const key = subkey(context.key, "own", inner);
      const { gradients } = valueAndGradients((params) => own.loss({ ...context, key, params }), next.params);
      const clock = { learningRate: learningRate(at + 1), count: inputs.count.sub(1).mul(steps).add(inner) };
      next = own.optimiser.update(next.params, gradients, next.state, clock);
    }
    return next;
  });

  const learned = within("learned", state);
  let kept: Tensor | undefined;
  const { gradients: raw } = valueAndGradients((params) => {
    const parts = summands(problem, { ...state, ...owned, ...nest("learned", params) }, inputs);
    kept = tf.keep(tf.stack(parts));
    return tf.addN(parts);
  }, learned);
  const losses = kept!.clone();
  kept!.dispose();
  const clipped = state.recentGradient && clipGradients(raw, state.recentGradient);
  const gradients = clipped?.gradients ?? raw;

  const clock = { learningRate: learningRate(0), count: inputs.count };
  const moved = problem.optimiser.update(
    optimised(problem, learned),
    optimised(problem, gradients),
    within("optimiser", state),
    clock,
  );
  const posteriorUpdate = problem.inference.update?.(
    within("posterior", learned),
    within("posterior", gradients),
    clock,
    subkey(inputs.key, "update"),
  );
  const params = { ...moved.params, ...nest("posterior", posteriorUpdate ?? {}) };
  const clipState: Tensors = clipped ? { recentGradient: clipped.recent } : {};
  return {
    state: { ...frozen, ...owned, ...clipState, ...nest("learned", params), ...nest("optimiser", moved.state) },
    losses,
  };
}
