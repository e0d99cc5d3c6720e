import type { FamilySpec } from "@shiftwise/model/parts";
import type { BoundLikelihood } from "@shiftwise/nn";
import { taskOf } from "../tasks/registry.js";
import type { Setup } from "./learner.js";

export const familySpecOf = (setup: Pick<Setup, "task" | "family">, likelihood: BoundLikelihood): FamilySpec => ({
  ...setup.family,
  ...taskOf(setup).familySettings(likelihood.spec!),
});

/** The family's settings for these labels. All the members of a blend give their parameters on its scale. */
export function familySpecFor(setup: Setup, labels: Float64Array): FamilySpec {
  const likelihood = taskOf(setup).likelihood({ ...setup, noise: "constant", hasRules: false });
  return familySpecOf(setup, likelihood.bind({ rows: labels.length, cols: 1, data: labels }));
}
