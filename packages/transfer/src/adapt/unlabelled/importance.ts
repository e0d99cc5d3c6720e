import { InputError, toDense, type Warning } from "@shiftwise/core";
import type { TrainingData } from "@shiftwise/nn";
import {
  ESTIMATORS,
  importanceWeights,
  type RatioEstimator,
  type RatioMethod,
  type WeightOptions,
} from "@shiftwise/shift/density-ratio";

export interface ImportanceOptions extends WeightOptions {
  /** A density-ratio estimator, or the name of one. @default "classifier" */
  readonly estimator?: RatioMethod | RatioEstimator;
  /** @default 0 */
  readonly seed?: number;
}

export interface WeightedData {
  /** The data as given, with `weights` on the source. */
  readonly data: TrainingData;
  /** How many unweighted rows the source is now worth. */
  readonly effectiveSize: number;
  /** `effectiveSize` over the number of source rows. */
  readonly effectiveShare: number;
  /** The estimator's, such as `POOR_OVERLAP`. */
  readonly warnings: readonly Warning[];
}

/**
 * Weights each source row by the target's density over the source's, so that the training loss estimates the target's
 * (Shimodaira, 2000). It helps if the rule is the same in both domains and the source covers the target.
 */
export function importance(data: TrainingData, options: ImportanceOptions = {}): WeightedData {
  const { estimator = "classifier", seed = 0, ...shaping } = options;
  const { source, target } = data;
  if (!target) throw new InputError("MISSING_STREAM", 'importance needs target rows. Pass them as "target".');
  if (target.y !== undefined)
    throw new InputError("TARGET_LABELS", "target has labels. Leave y out, or pass those rows as labelledTarget.");
  if (typeof estimator !== "function" && !Object.hasOwn(ESTIMATORS, estimator))
    throw new InputError(
      "BAD_OPTION",
      `estimator is "${estimator}". Choose one of ${Object.keys(ESTIMATORS).join(", ")}, or give a function.`,
    );
  for (const [name, rows] of Object.entries({ source, target }))
    if (rows?.weights)
      throw new InputError(
        "BAD_WEIGHTS",
        `${name} already has weights, which a density ratio ignores. Leave them out.`,
      );

  const estimate = typeof estimator === "function" ? estimator : ESTIMATORS[estimator];
  const samples = { source: toDense(source.x, "source.x"), target: toDense(target.x, "target.x") };
  const fitted = estimate(samples, { seed });
  const { weights, effectiveSize, effectiveShare } = importanceWeights(fitted.ratio(samples.source), shaping);
  return {
    data: { ...data, source: { ...source, weights } },
    effectiveSize,
    effectiveShare,
    warnings: fitted.warnings,
  };
}
