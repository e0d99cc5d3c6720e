import { stopGradient, type Tensor, type TensorKey, tf, uniform, valueAndGradients } from "@shiftwise/backend";
import { counted, InputError } from "@shiftwise/core";
import type { DomainLoss, Hypothesis } from "@shiftwise/nn";
import { type Column, featuresOf } from "./features.js";
import { indicator } from "./outputs.js";

/** Columns by name or index, or a mask with one value per input: 1 to ignore it, 0 to keep it. */
export type Ignored = Column | readonly Column[] | { readonly mask: ArrayLike<number> };

export interface IgnoreOptions {
  /**
   * `exact` takes one gradient per output. `probe` takes one in all, of a random ±1 mix of the outputs, which gives the
   * same φ on average. @default "exact"
   */
  readonly form?: "exact" | "probe";
  /**
   * Divides by the same sum over all inputs, so that φ is the ignored inputs' share, from 0 to 1. A network then gains
   * nothing by shrinking towards a constant, which is how a prior learned from the plain φ collapses. @default false
   */
  readonly relative?: boolean;
}

/** Keeps the share defined for a network that is flat in every input. */
const FLAT = 1e-12;

/**
 * The prediction may not depend on some inputs: φ is the sum, over those inputs and all outputs, of the squared gradient
 * of the log-probabilities or standardised means (Ross et al., 2017; Sam et al., 2024).
 */
export function ignore(inputs: Ignored, { form = "exact", relative = false }: IgnoreOptions = {}): DomainLoss {
  if (form !== "exact" && form !== "probe")
    throw new InputError("BAD_OPTION", `There is no form "${String(form)}" of ignore. Choose exact or probe.`);
  const ignored = typeof inputs === "object" && "mask" in inputs ? { mask: Array.from(inputs.mask) } : [inputs].flat();
  const label = `ignore: ${Array.isArray(ignored) ? ignored.join(", ") : "masked inputs"}`;
  const loss: DomainLoss = (h, x, key) => {
    const mask = tf.tensor1d(maskOf(h, ignored, label));
    const energy = gradientEnergy(h, x, form === "exact" ? eachOutput(h) : [randomSigns(h, x, key)]);
    return relative ? energy(mask).div(energy().add(FLAT)) : energy(mask);
  };
  // Gradients never reach exactly 0: a hundredth of the squared gradient is a tenth of the slope.
  return Object.assign(loss, {
    label,
    tolerance: 0.01,
    tau: relative ? 0.01 : undefined,
    spec: { kind: "ignore", inputs: ignored, form, relative },
  });
}

function maskOf(h: Hypothesis, ignored: readonly Column[] | { mask: number[] }, label: string): number[] {
  const { features } = h.inputs;
  if (!("mask" in ignored)) {
    const masked = new Set(ignored.flatMap((column) => featuresOf(h, column, label)));
    return features.map((_, at) => Number(masked.has(at)));
  }
  if (ignored.mask.length === features.length && ignored.mask.every((value) => value === 0 || value === 1))
    return ignored.mask;
  throw new InputError(
    "BAD_RULE",
    `The mask of "${label}" has ${counted(ignored.mask.length, "value")}. Give a 0 or a 1 for each of ${counted(features.length, "input")}.`,
  );
}

const eachOutput = (h: Hypothesis): Tensor[] => Array.from({ length: h.width }, (_, output) => indicator(h, output));

function randomSigns({ width }: Hypothesis, x: Tensor, key: TensorKey): Tensor {
  return uniform(key, [x.shape[0], width]).greater(0.5).toFloat().mul(2).sub(1);
}

/** A class this far below the best has a chance of 2e-9, which float32 loses in any sum with the best's. */
const NEGLIGIBLE = -20;

/** `logSoftmax`, whose gradients leave out negligible chances. Their products would be denormal, and so slow. */
function logChances(logits: Tensor): Tensor {
  const gaps = logits.sub(stopGradient(logits).max(-1, true));
  const toZero = stopGradient(gaps).less(NEGLIGIBLE).toFloat().mul(-1000);
  return gaps.sub(gaps.add(toZero).exp().sum(-1, true).log());
}

/** For a mask, or for all inputs: each row's squared input gradient, summed over the given mixes of the outputs. */
function gradientEnergy(h: Hypothesis, x: Tensor, mixes: readonly Tensor[]): (mask?: Tensor) => Tensor {
  const gradients = (logits: (point: Tensor) => Tensor, at: Tensor): Tensor[] =>
    mixes.map((mix) => {
      const scores = (point: Tensor): Tensor => (h.task === "regression" ? logits(point) : logChances(logits(point)));
      return valueAndGradients(({ point }) => scores(point!).mul(mix).sum(), { point: at }).gradients.point!;
    });

  // The input gradient is g · kernelᵀ, with g the gradient at the first layer's product. So its masked square is
  // g · (kernelᵀ mask kernel) · gᵀ, which costs the layer's width per row and not the number of inputs.
  const dense = h.denseInput;
  if (dense && dense.kernel.shape[1]! < dense.kernel.shape[0]) {
    const atProduct = gradients(dense.logits, x.matMul(dense.kernel));
    return (mask) => {
      const masked = mask ? dense.kernel.mul(mask.reshape([-1, 1])) : dense.kernel;
      const gram = masked.matMul(masked, true, false);
      // Rounding can take a quadratic form just below 0.
      return tf.addN(atProduct.map((g) => g.matMul(gram).mul(g).sum(1))).relu();
    };
  }
  const squares = tf.addN(gradients(h.logits, x).map((gradient) => gradient.square()));
  return (mask) => (mask ? squares.mul(mask) : squares).sum(1);
}
