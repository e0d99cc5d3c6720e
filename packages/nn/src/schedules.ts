import { checkOption } from "@shiftwise/core";

/** A value for each point of training, from progress 0 to 1. */
export type Schedule = (progress: number) => number;

export interface CosineOptions {
  /** The share of training over which the value first rises to its peak. @default 0.02 */
  readonly warmUp?: number;
  /** The last value, as a share of the peak. @default 0.01 */
  readonly floor?: number;
}

/** Half a cosine wave down from `peak` (Loshchilov and Hutter, 2017). */
export function cosineDecay(peak: number, { warmUp = 0.02, floor = 0.01 }: CosineOptions = {}): Schedule {
  checkOption("The peak learning rate", peak, "positive");
  checkOption("warmUp", warmUp, "rate");
  checkOption("floor", floor, "rate");
  return (progress) => {
    const height =
      progress < warmUp ? progress / warmUp : (1 + Math.cos((Math.PI * (progress - warmUp)) / (1 - warmUp))) / 2;
    return peak * (floor + (1 - floor) * height);
  };
}

/** `start / (1 + rate × progress)^power`, with the defaults of Ganin et al. (2016). */
export function inverseDecay(start: number, { rate = 10, power = 0.75 } = {}): Schedule {
  checkOption("The first learning rate", start, "positive");
  checkOption("rate", rate, "nonNegative");
  checkOption("power", power, "nonNegative");
  return (progress) => start / (1 + rate * progress) ** power;
}
