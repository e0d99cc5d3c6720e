import { normal, subkey, type Tensor, type TensorKey, tf, uniform } from "@shiftwise/backend";
import { checkOption, InputError } from "@shiftwise/core";
import type { Inputs } from "../architecture.js";
import { mapValues } from "../records.js";
import type { Stream, Term } from "../term.js";
import { applyLoss, type DomainLoss, labelOf, type RawColumns } from "./domain-loss.js";

/** Negative log-densities of φ / τ, less their constants. */
const LIKELIHOODS = {
  exponential: (scaled: Tensor): Tensor => scaled,
  "half-normal": (scaled: Tensor): Tensor => scaled.square().mul(0.5),
} as const;

export interface ObeyOptions {
  /** The size of φ that costs a row about one nat. Smaller is stricter. @default 0.1 */
  readonly tau?: number;
  /** The distribution that φ is taken to follow. Only the exponential still pulls as φ nears 0. @default "exponential" */
  readonly likelihood?: keyof typeof LIKELIHOODS;
  /** Enforces φ around the rows too: each is moved by up to this many standard deviations per column. @default 0 */
  readonly near?: number;
  /** Uses only this many rows of each batch, to save time. @default all */
  readonly rows?: number;
}

/** The term that enforces a domain loss, on the rows of the source and of the target alike. */
export function obey(loss: DomainLoss, options: ObeyOptions = {}): Term {
  const { tau = 0.1, likelihood = "exponential", near = 0, rows } = options;
  checkOption("tau", tau, "positive");
  checkOption("near", near, "nonNegative");
  if (rows !== undefined) checkOption("rows", rows, "count");
  if (!Object.hasOwn(LIKELIHOODS, likelihood))
    throw new InputError(
      "BAD_OPTION",
      `There is no likelihood "${likelihood}" for φ. Choose from ${Object.keys(LIKELIHOODS).join(", ")}.`,
    );
  return {
    name: labelOf(loss),
    spec: loss.spec && { kind: "obey", loss: loss.spec, tau, likelihood, near, ...(rows && { rows }) },
    loss({ h, batch, key }) {
      const { x, columns } = joinStreams(Object.values(batch), rows);
      const at = near > 0 ? jitter(x, h.inputs, near, subkey(key, "near")) : x;
      return LIKELIHOODS[likelihood](applyLoss(loss, h, at, subkey(key, "loss"), columns).div(tau)).mean();
    },
  };
}

/** The first rows of each stream, as one batch, with the raw columns that all of them have. */
function joinStreams(streams: readonly Stream[], rows = Infinity): { x: Tensor; columns: RawColumns } {
  const each = Math.ceil(rows / streams.length);
  const join = (pick: (stream: Stream) => Tensor): Tensor =>
    tf.concat(streams.map(pick).map((whole) => (whole.shape[0]! > each ? whole.slice(0, each) : whole)));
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
  const radius = uniform(subkey(key, "radius"), [x.shape[0]!, 1]);
  return x.add(normal(subkey(key, "direction"), x.shape).mul(radius).mul(reach));
}
