import { tf } from "@shiftwise/backend";
import type { Spec } from "@shiftwise/core";
import { createModel, type Model, type Network } from "@shiftwise/nn";
import { mean, upTo } from "../statistics.js";
import { lead, lossOf, type Outcome } from "./outcomes.js";

/** The prediction is `centre + trust × ((1 − linear) × network + linear × line − centre)`, in means or in log-odds. */
export interface Blend {
  /** The linear model's share. */
  readonly linear: number;
  /** Below 1 if held-out domains show that effects carry over only in part. */
  readonly trust: number;
}

export const NO_BLEND: Blend = { linear: 0, trust: 1 };

/** From the most wanted. The network always keeps a share, since its posterior gives the doubt. */
const LINEAR_SHARES = [0.5, 0.25, 0.75, 0];
const TRUSTS = [1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1];
/** A few held-out domains say little of the next, so full trust counts as this many domains' worth of evidence. */
const TRUSTING_DOMAINS = 4;
/** An equal average carries over better than a share that was fitted, so it stands unless it loses clearly and by this much. */
const CLEAR_LOSS = { errors: 1, share: 0.02 };

/** What a model that knows nothing predicts: the mean label, or the log of each class's share. */
export function centreOf(y: Float64Array, classes: number, weights?: Float64Array): number[] {
  if (classes === 0) return [mean(y, weights)];
  return upTo(classes).map((label) =>
    Math.log(
      mean(
        y.map((each) => Number(each === label)),
        weights,
      ) +
        0.5 / y.length,
    ),
  );
}

export function blendOutcomes(
  networks: readonly Outcome[],
  lines: readonly Outcome[],
  centre: readonly number[],
  { linear, trust }: Blend,
): Outcome[] {
  return networks.map((network, fold) => {
    const data = network.scores.data.map((score, at) => {
      const mixed = linear > 0 ? (1 - linear) * score + linear * lines[fold]!.scores.data[at]! : score;
      return trust * mixed + (1 - trust) * centre[at % centre.length]!;
    });
    const epistemic = network.epistemic.map((sd) => trust * (1 - linear) * sd);
    return { ...network, scores: { ...network.scores, data }, epistemic };
  });
}

/** `outcomesOf` gives the held-out rows' outcomes under a blend. They are of this many `domains`, or else 0. */
export function chooseBlend(outcomesOf: (blend: Blend) => Outcome[], domains: number): Blend {
  const bestAt = (linear: number): { blend: Blend; outcomes: Outcome[]; loss: number } => {
    const tried = (domains > 0 ? TRUSTS : [1]).map((trust) => {
      const outcomes = outcomesOf({ linear, trust });
      return { blend: { linear, trust }, outcomes, loss: lossOf(outcomes) };
    });
    return tried.reduce((best, next) => (next.loss < best.loss ? next : best));
  };
  const tried = LINEAR_SHARES.map(bestAt);
  const best = tried.reduce((least, next) => (next.loss < least.loss ? next : least));
  const isClose = ({ loss, outcomes }: typeof best): boolean =>
    loss <= (1 + CLEAR_LOSS.share) * best.loss || lead(best.outcomes, outcomes) < CLEAR_LOSS.errors;
  const { linear, trust } = tried.find(isClose)!.blend;
  return { linear, trust: Number((1 - ((1 - trust) * domains) / (domains + TRUSTING_DOMAINS)).toFixed(2)) };
}

type Blended = Network & { readonly inner: Network };

/** A network whose outputs are scaled, and joined by a fixed linear function of the inputs. */
function blendedNetwork(inner: Network): Blended {
  return {
    inner,
    spec: inner.spec && { kind: "blended", inner: inner.spec },
    parameters: (sizes) => [
      ...inner.parameters(sizes),
      ...Object.entries({ gain: [sizes.outputs], kernel: [sizes.inputs, sizes.outputs], bias: [sizes.outputs] }).map(
        ([name, shape]) => ({ name: `blend/${name}`, shape, scale: 0, group: "frozen" as const }),
      ),
    ],
    init: (parameters, key) => inner.init(parameters, key),
    apply(params, x, options) {
      const outputs = inner.apply(params, x, options);
      const line = x.matMul(params["blend/kernel"]!).add(params["blend/bias"]!);
      return { ...outputs, output: tf.add(outputs.output.mul(params["blend/gain"]!), line) };
    },
  };
}

export const blendedFromSpec = (spec: Spec, inner: (spec: Spec) => Network): Network | undefined =>
  spec.kind === "blended" ? blendedNetwork(inner(spec.inner as Spec)) : undefined;

/** One model, so that the rules are measured on the function that predicts. `line` is a fitted `mlp([])`. */
export function blendModels(
  model: Model,
  line: Model | undefined,
  centre: readonly number[],
  { linear, trust }: Blend,
): Model {
  if (linear === 0 && trust === 1) return model;
  const { likelihood, inputs, network } = model.architecture;
  const { width, outputs, task } = likelihood;
  const count = inputs.features.length;
  const weights = line?.members[0]!.posterior.loc!.data;
  const share = (at: number): number => (weights ? trust * linear * weights[at]! : 0);
  const middle =
    task === "regression"
      ? likelihood.encode({ rows: 1, cols: 1, data: Float64Array.from(centre) }, "The mean").data
      : centre;
  // Outputs past `width` give the noise, and stay as they are.
  const filled = (rows: number, value: (row: number, col: number) => number, other = 0): Float32Array =>
    new Float32Array(rows * outputs).map((_, at) =>
      at % outputs < width ? value(Math.floor(at / outputs), at % outputs) : other,
    );
  const fixed = {
    "blend/gain": { shape: [outputs], data: filled(1, () => trust * (1 - linear), 1) },
    "blend/kernel": { shape: [count, outputs], data: filled(count, (row, col) => share(row * width + col)) },
    "blend/bias": {
      shape: [outputs],
      data: filled(1, (_, col) => share(count * width + col) + (1 - trust) * middle[col]!),
    },
  };
  const members = model.members.map((member) => ({ ...member, fixed: { ...member.fixed, ...fixed } }));
  return createModel({ ...model, architecture: { ...model.architecture, network: blendedNetwork(network) }, members });
}

/** The network alone, which is a whole model of its own, for training on. */
export function withoutBlend(model: Model): Model {
  const { inner } = model.architecture.network as Partial<Blended>;
  return model.architecture.network.spec?.kind === "blended" && inner
    ? createModel({ ...model, architecture: { ...model.architecture, network: inner } })
    : model;
}
