import { LEAST_PROBABILITY } from "@shiftwise/core";
import { domainClassifier } from "../classifier/index.js";
import { checkSamples, keyOf, type Samples, type Seeded } from "../samples.js";
import { bestOf, cautiousLoss } from "./choice.js";
import { type DensityRatio, fitted, FLAT } from "./ratio.js";

export interface ClassifierRatioOptions extends Seeded {
  /** `auto` takes whichever predicts held-out rows better. @default "auto" */
  readonly kind?: "linear" | "trees" | "auto";
}

/** The odds that a row is the target's, from a classifier that weighs both samples equally (Bickel et al., 2009). */
export function classifierRatio(input: Samples, options: ClassifierRatioOptions = {}): DensityRatio {
  const samples = checkSamples(input);
  const { source, target, state } = domainClassifier(samples, { kind: options.kind ?? "auto", seed: keyOf(options) });
  const logLoss = (chance: number): number => -Math.log(2 * Math.max(LEAST_PROBABILITY, chance));
  const loss = cautiousLoss({ source: source.map((chance) => logLoss(1 - chance)), target: target.map(logLoss) });
  if (!bestOf([{ loss }])) return fitted(samples, { method: "classifier" }, FLAT);
  return fitted(samples, { method: "classifier" }, { kind: "odds", classifier: state }, { source, target });
}
