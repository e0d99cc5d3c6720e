import { checkOption } from "@shiftwise/core";
import { checkFinite, drawDomains, fillNormal, type GeneratorOptions, type ShiftedData } from "./domains.js";

export interface SelectionBiasOptions extends GeneratorOptions {
  /** @default 2 */
  readonly cols?: number;
  /** How the log odds of being selected rise with the first column. @default 1 */
  readonly onFeature?: number;
  /** How they rise with the label. Unless it is 0, no weights on the columns alone undo the bias. @default 0 */
  readonly onLabel?: number;
  /** The standard deviation of the labels about the rule. @default 0.5 */
  readonly noise?: number;
}

export interface SelectionBiasTruth {
  /** The mean label of a row in the whole population. */
  rule(row: ArrayLike<number>): number;
  /** The chance that a row with this label enters the source. */
  selection(row: ArrayLike<number>, label: number): number;
  /** The ratio of the joint densities of row and label, at each source row. */
  readonly weights: Float64Array;
}

/** The target is the whole population, N(0, I) with y = x₁ + noise. The source holds only those that were selected. */
export function selectionBias(options: SelectionBiasOptions = {}): ShiftedData<SelectionBiasTruth> {
  const { cols = 2, onFeature = 1, onLabel = 0, noise = 0.5 } = options;
  checkFinite("onFeature", onFeature);
  checkFinite("onLabel", onLabel);
  checkOption("noise", noise, "nonNegative");
  const rule = (row: ArrayLike<number>): number => row[0]!;
  const selection = (row: ArrayLike<number>, label: number): number =>
    1 / (1 + Math.exp(-onFeature * row[0]! - onLabel * label));
  const { source, target } = drawDomains(options, cols, (cells, random, side) => {
    for (;;) {
      fillNormal(cells, random);
      const label = rule(cells) + noise * random.normal();
      if (side === "target" || random.uniform() < selection(cells, label)) return label;
    }
  });
  // By symmetry, exactly half of the population is selected.
  const weights = source.y.map((label, row) => 0.5 / selection([source.x.data[row * cols]!], label));
  return { source, target, truth: { rule, selection, weights } };
}
