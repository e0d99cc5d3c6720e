import type { GaussianMixture, Intervals } from "@shiftwise/uncertainty";
import type { Tensor } from "./cells.js";

/** What a family of amounts settles for one table. */
export interface Settings {
  /** One of its `shapes`. */
  readonly shape: number;
  /** The mean label, the share of the labels that are 0, and the number that are not. */
  readonly typical: number;
  readonly zeros: number;
  readonly positives: number;
}

/** What sets one family of amounts apart. A predictor gives each row a mean, and a noise that the family interprets. */
export interface AmountShape {
  readonly name: string;
  /** What reports say of it: "errors are …". */
  readonly words: string;
  /** For a family of labels that are never negative. Its mean gets a log link, and its noise has no unit. */
  readonly support?: {
    /** What each label must be, in words. */
    readonly words: string;
    readonly has: (label: number) => boolean;
    /** Whether it has only whole numbers. */
    readonly isWhole?: true;
    /** Its doubt is measured in `log(label + offset)`. */
    readonly offset: (settings: Settings) => number;
  };
  /** Whether `auto` should try it on labels with these settings. @default always */
  readonly suits?: (settings: Settings) => boolean;
  /** The values of a third parameter, among which held-out rows choose. The first is the usual one. */
  readonly shapes?: readonly number[];
  /** Twice the exposure multiplies the noise by 2 to this power. @default 0 */
  readonly exposurePower?: number;

  /** Cell by cell. Training minimises it. */
  readonly negLogDensity: (label: Tensor, mean: Tensor, noise: Tensor, settings: Settings) => Tensor;
  readonly sd: (mean: Tensor, noise: Tensor, settings: Settings) => Tensor;
  /** The quantile at one level, for any row. A count's is spread evenly from half below it to half above. */
  readonly quantile: (level: number, settings: Settings) => (mean: number, noise: number) => number;
  /** For a family that reaches below 0: the chance of a label up to this one. */
  readonly cdf?: (label: number, mean: number, noise: number, settings: Settings) => number;
  /** For a family that models it apart. */
  readonly chanceOfZero?: (mean: number, noise: number, settings: Settings) => number;
  /** Equal-tailed, for the exact mixture of the draws. Without it, their spread widens one distribution. */
  readonly interval?: (mixture: GaussianMixture, coverage: number) => Intervals;
}
