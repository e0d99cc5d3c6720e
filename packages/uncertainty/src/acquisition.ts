import { InputError, type MatrixLike, rowOf } from "@shiftwise/core";
import { classificationUncertainty } from "./classification.js";
import { likeliest } from "./probabilities.js";

export type AcquisitionRule = "entropy" | "margin" | "mutual-information";

/** The rule to use for classes, followed by `selectBatch` with the inputs as its features. */
export const DEFAULT_ACQUISITION: AcquisitionRule = "margin";

/**
 * Each row's acquisition score: 0 or more, and the highest should be labelled first. `draws` holds one `[rows,
 * classes]` matrix of probabilities per posterior draw. `margin` is 1 minus the gap between the two likeliest classes
 * (Scheffer et al., 2001). `mutual-information` ignores noise that no label can remove (Houlsby et al., 2011), and
 * needs several draws.
 */
export function acquisitionScores(
  draws: readonly MatrixLike[],
  rule: AcquisitionRule = DEFAULT_ACQUISITION,
): Float64Array {
  const { probabilities, entropy, mutualInformation } = classificationUncertainty(draws);
  switch (rule) {
    case "entropy":
      return entropy;
    case "margin":
      return entropy.map((_, row) => 1 - marginOf(rowOf(probabilities, row)));
    case "mutual-information":
      if (draws.length === 1)
        throw new InputError(
          "NO_DRAWS",
          'draws holds one draw, which has no mutual information. Give more, or use "margin".',
        );
      return mutualInformation;
    default:
      throw new InputError("BAD_OPTION", `rule is ${String(rule)}. Give "entropy", "margin" or "mutual-information".`);
  }
}

function marginOf(chances: Float64Array): number {
  const best = likeliest(chances);
  return chances[best]! - chances.reduce((second, chance, at) => (at === best ? second : Math.max(second, chance)), 0);
}
