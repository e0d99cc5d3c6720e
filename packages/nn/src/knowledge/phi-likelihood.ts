import type { Tensor } from "@shiftwise/backend";
import { checkOption, InputError } from "@shiftwise/core";

/** The distribution, with scale τ, that φ is taken to follow. */
export interface PhiLikelihood {
  /**
   * As φ nears 0 the penalty's gradient vanishes under the half-normal, is constant under the exponential, and grows
   * under the gamma. @default "exponential"
   */
  readonly likelihood?: "exponential" | "half-normal" | "gamma";
  /** The gamma's shape, up to 1. Above that its density would peak away from 0. @default 0.5 */
  readonly shape?: number;
  /** The gamma is taken at φ + `epsilon` × τ, since φ is often exactly 0, where its density is infinite. @default 0.1 */
  readonly epsilon?: number;
}

/** The negative log-density as a function of φ / τ, less its value at 0. */
export function negLogDensityOf({
  likelihood = "exponential",
  shape = 0.5,
  epsilon = 0.1,
}: PhiLikelihood): (scaled: Tensor) => Tensor {
  if (likelihood === "exponential") return (scaled) => scaled;
  if (likelihood === "half-normal") return (scaled) => scaled.square().mul(0.5);
  if (likelihood !== "gamma")
    throw new InputError(
      "BAD_OPTION",
      `There is no likelihood "${String(likelihood)}" for φ. Choose exponential, half-normal or gamma.`,
    );
  if (!(shape > 0 && shape <= 1))
    throw new InputError("BAD_OPTION", `shape is ${shape}. Give a number above 0, up to 1.`);
  checkOption("epsilon", epsilon, "positive");
  return (scaled) =>
    scaled.add(
      scaled
        .div(epsilon)
        .add(1)
        .log()
        .mul(1 - shape),
    );
}
