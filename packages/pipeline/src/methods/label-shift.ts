import { InputError } from "@shiftwise/core";
import { importanceWeights } from "@shiftwise/shift/density-ratio";
import type { Method } from "./method.js";
import type { Adaptation } from "./problem.js";
import { WEIGHTS } from "./weights.js";

/** Weights the classes so that the source has the target's estimated shares (Saerens et al., 2002). */
export const labelShift = {
  needs: ["target"],
  task: "classification",
  adapt({ encoded, shift }): Adaptation {
    const classShift = shift?.diagnosis.classShift;
    if (!classShift?.identified)
      throw new InputError(
        "BAD_METHOD",
        'The method "label-shift" cannot estimate the target\'s class shares from these columns. Use another, such as auto.',
      );
    const ratios = classShift.shares.map((share) => Math.max(WEIGHTS.leastForClass, share.ifLabelShift / share.source));
    const { weights } = importanceWeights(encoded.data.source.y.map((label) => ratios[label]!));
    return { weights, undoes: "class shares" };
  },
} satisfies Method;
