import { normal, subkey, type Tensor, type TensorKey, tf, uniform } from "@shiftwise/backend";
import { checkOption, type Json } from "@shiftwise/core";
import type { Stream } from "../data/stream.js";
import type { Hypothesis, Inputs } from "../hypothesis.js";
import { mapValues, nest, within } from "../records.js";
import type { Term, Tuning } from "../term.js";
import { adjustTau, type TauState, toProbe } from "./auto-tau.js";
import { applyLoss, type DomainLoss, labelOf, probe } from "./domain-loss.js";
import { negLogDensityOf, type PhiLikelihood } from "./phi-likelihood.js";

export interface ObeyOptions extends PhiLikelihood {
  /** The size of φ that costs a row about one nat. Smaller is stricter. @default set during training, from `accept` */
  readonly tau?: number;
  /** Without `tau`: the share of held-out rows that may break the rule. @default 0.02 */
  readonly accept?: number;
  /** Without `tau`: the φ up to which a row counts as obeying. @default the loss's own, or 1% of the first mean φ */
  readonly tolerance?: number;
  /** Enforces φ around the rows too: each is moved by up to this many standard deviations per column. @default 0 */
  readonly near?: number;
  /** On how many rows to enforce it per step. @default the batch's */
  readonly rows?: number;
}

const MIN_PROBE_ROWS = 300;

type Rows = Pick<Stream, "x" | "columns">;

/** The term that enforces a domain loss, on the rows of the source and of the target alike. */
export function obey(loss: DomainLoss, options: ObeyOptions = {}): Term {
  const { tau, accept = 0.02, tolerance = loss.tolerance, likelihood, shape, epsilon, near = 0, rows } = options;
  if (tau !== undefined) checkOption("tau", tau, "positive");
  if (accept !== 1) checkOption("accept", accept, "rate");
  if (tolerance !== undefined) checkOption("tolerance", tolerance, "nonNegative");
  checkOption("near", near, "nonNegative");
  if (rows !== undefined) checkOption("rows", rows, "count");
  const negLogDensity = negLogDensityOf(options);

  function argumentsFor(h: Hypothesis, { x, columns }: Rows, key: TensorKey): Parameters<DomainLoss> {
    const at = near > 0 ? jitter(x, jitterScales(h.inputs, near, loss.pinned), subkey(key, "near")) : x;
    return [h, at, subkey(key, "loss"), columns];
  }
  const power = loss.sampling || likelihood === "half-normal" ? 2 : 1;
  const firstWeight = loss.tau ? 1 / loss.tau : 0;
  const tuning: Tuning = {
    start: { weight: firstWeight, firstWeight, tolerance: 0, share: 0 } satisfies TauState,
    measure(h, heldOut, key) {
      const probes = heldOut.map((stream, at) => {
        // A small set is repeated, with fresh random draws, to steady the share. A rule about groups counts each row
        // once.
        const times = loss.sampling ? 1 : Math.ceil(MIN_PROBE_ROWS / stream.x.shape[0]);
        const repeated = joinStreams(new Array<Stream>(times).fill(stream));
        const measured = probe(loss, ...argumentsFor(h, repeated, subkey(key, at)));
        return nest(`${at}`, { ...measured, applies: measured.applies.div(times) });
      });
      return Object.fromEntries(probes.flatMap((each) => Object.entries(each)));
    },
    adjust(current, measured, progress, step) {
      const streams = new Set(Object.keys(measured).map((name) => name.split("/")[0]!));
      const probes = [...streams].map((stream) => toProbe(within(stream, measured)));
      return adjustTau(
        current as TauState,
        probes,
        { progress, step },
        {
          accept,
          tolerance,
          power,
          about: loss.sampling ? "groups" : "rows",
        },
      );
    },
    // One measurement on a few hundred rows is noisy, so only a clear excess over `accept` is reported.
    shortfall: ({ share }) =>
      share! > Math.max(2 * accept, accept + 0.03)
        ? `is broken on ${(100 * share!).toFixed(0)}% of the held-out rows, where ${+(100 * accept).toPrecision(2)}% was accepted`
        : undefined,
  };

  const settings = Object.entries({ tau, accept, tolerance, likelihood, shape, epsilon, near, rows }).filter(
    ([, value]) => value !== undefined,
  );
  return {
    name: labelOf(loss),
    spec: loss.spec && { ...(Object.fromEntries(settings) as Record<string, Json>), kind: "obey", loss: loss.spec },
    rows,
    // `unbiasedSquare` assumes independent rows. Without replacement it would subtract too much variance, and so reward
    // spread in the predictions.
    independentRows: loss.sampling !== undefined,
    strata: loss.strata,
    tuning: tau === undefined ? tuning : undefined,
    loss({ h, batch, key, params }) {
      const weight = params.weight ?? tf.scalar(1 / tau!);
      const streams = Object.values(batch);
      const { sampling } = loss;
      if (!sampling)
        return negLogDensity(applyLoss(loss, ...argumentsFor(h, joinStreams(streams), key)).mul(weight)).mean();
      // Only φ² can be estimated without bias, so a rule about groups is half-normal. It is enforced in each stream
      // separately.
      const squares = streams.map((stream, at) => sampling(...argumentsFor(h, stream, subkey(key, at))).unbiasedSquare);
      return tf.addN(squares).mul(weight.square().mul(0.5 / streams.length));
    },
  };
}

/** All streams as one batch, with the raw columns that all of them have. */
function joinStreams(streams: readonly Stream[]): Rows {
  const join = (pick: (stream: Stream) => Tensor): Tensor => tf.concat(streams.map(pick));
  const shared = Object.entries(streams[0]!.columns).filter(([name]) =>
    streams.every(({ columns }) => name in columns),
  );
  return {
    x: join(({ x }) => x),
    columns: mapValues(Object.fromEntries(shared), (_, name) => ({
      values: join(({ columns }) => columns[name]!.values),
      missing: join(({ columns }) => columns[name]!.missing),
    })),
  };
}

/** The size of the jitter for each input: 0 for one-hot and missing-value indicators, and for pinned columns. */
function jitterScales({ features, scales }: Inputs, near: number, pinned: readonly string[] = []): number[] {
  return features.map(({ column, role }, at) =>
    role === "value" && !pinned.includes(column) ? near * scales[at]! : 0,
  );
}

/** Each row gets its own radius, so that some stay almost in place. */
function jitter(x: Tensor, reach: number[], key: TensorKey): Tensor {
  const radius = uniform(subkey(key, "radius"), [x.shape[0], 1]);
  return x.add(normal(subkey(key, "direction"), x.shape).mul(radius).mul(tf.tensor1d(reach)));
}
