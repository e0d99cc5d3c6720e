import { normal, subkey, type Tensor, type TensorKey, tf, uniform } from "@shiftwise/backend";
import { checkOption, InputError, type Json } from "@shiftwise/core";
import type { Inputs } from "../architecture.js";
import { mapValues, nest, within } from "../records.js";
import type { Stream, Term, Tuning } from "../term.js";
import { applyLoss, appliesTo, type DomainLoss, type Hypothesis, labelOf } from "./domain-loss.js";
import { adjustTightness, type Tightness } from "./tightness.js";

/** Negative log-densities of φ / τ, less their constants. */
const LIKELIHOODS = {
  exponential: (scaled: Tensor): Tensor => scaled,
  "half-normal": (scaled: Tensor): Tensor => scaled.square().mul(0.5),
} as const;

export interface ObeyOptions {
  /** The size of φ that costs a row about one nat. Smaller is stricter. @default set during training, from `accept` */
  readonly tau?: number;
  /** Without `tau`: the share of held-out rows that may break the rule. @default 0.02 */
  readonly accept?: number;
  /** Without `tau`: the φ up to which a row counts as obeying. @default the loss's own, or 1% of the first mean φ */
  readonly tolerance?: number;
  /** The distribution that φ is taken to follow. The half-normal stops pulling as φ nears 0. @default "exponential" */
  readonly likelihood?: keyof typeof LIKELIHOODS;
  /** Enforces φ around the rows too: each is moved by up to this many standard deviations per column. @default 0 */
  readonly near?: number;
  /** On how many rows to enforce it per step. @default the batch's */
  readonly rows?: number;
}

type Rows = Pick<Stream, "x" | "columns">;

/** The term that enforces a domain loss, on the rows of the source and of the target alike. */
export function obey(loss: DomainLoss, options: ObeyOptions = {}): Term {
  const { tau, accept = 0.02, tolerance = loss.tolerance, likelihood = "exponential", near = 0, rows } = options;
  if (tau !== undefined) checkOption("tau", tau, "positive");
  if (accept !== 1) checkOption("accept", accept, "rate");
  if (tolerance !== undefined) checkOption("tolerance", tolerance, "nonNegative");
  checkOption("near", near, "nonNegative");
  if (rows !== undefined) checkOption("rows", rows, "count");
  if (!Object.hasOwn(LIKELIHOODS, likelihood))
    throw new InputError(
      "BAD_OPTION",
      `There is no likelihood "${likelihood}" for φ. Choose from ${Object.keys(LIKELIHOODS).join(", ")}.`,
    );

  function phi(h: Hypothesis, { x, columns }: Rows, key: TensorKey): Tensor {
    const at = near > 0 ? jitter(x, h.inputs, near, subkey(key, "near")) : x;
    return applyLoss(loss, h, at, subkey(key, "loss"), columns);
  }
  const firstWeight = loss.tau ? 1 / loss.tau : 0;
  const tuning: Tuning = {
    start: { weight: firstWeight, firstWeight, tolerance: 0, share: 0 } satisfies Tightness,
    measure(h, heldOut, key) {
      const probes = heldOut.map((stream, at) =>
        nest(`${at}`, { values: phi(h, stream, subkey(key, at)), applies: appliesTo(loss, stream) }),
      );
      return Object.fromEntries(probes.flatMap((probe) => Object.entries(probe)));
    },
    adjust(current, measured, progress) {
      const probes = Array.from({ length: Object.keys(measured).length / 2 }, (_, at) => {
        const { values, applies } = within(`${at}`, measured);
        return { values: values!.data, applies: applies!.data };
      });
      return adjustTightness(current as Tightness, probes, progress, { accept, tolerance });
    },
  };

  const settings = Object.entries({ tau, accept, tolerance, likelihood, near, rows }).filter(
    ([, value]) => value !== undefined,
  );
  return {
    name: labelOf(loss),
    spec: loss.spec && { ...(Object.fromEntries(settings) as Record<string, Json>), kind: "obey", loss: loss.spec },
    rows,
    tuning: tau === undefined ? tuning : undefined,
    loss({ h, batch, key, params }) {
      const values = phi(h, joinStreams(Object.values(batch)), key);
      return LIKELIHOODS[likelihood](values.mul(params.weight ?? 1 / tau!)).mean();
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

/** Each row gets its own radius, so that some stay almost in place. Indicators do not move. */
function jitter(x: Tensor, { features, scales }: Inputs, near: number, key: TensorKey): Tensor {
  const reach = tf.tensor1d(features.map(({ role }, at) => (role === "value" ? near * scales[at]! : 0)));
  const radius = uniform(subkey(key, "radius"), [x.shape[0], 1]);
  return x.add(normal(subkey(key, "direction"), x.shape).mul(radius).mul(reach));
}
