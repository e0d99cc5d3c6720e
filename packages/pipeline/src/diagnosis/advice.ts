import type { Warning } from "@shiftwise/core";
import type { ClassShift } from "./class-shift.js";
import { quoted } from "./columns.js";
import type { Findings } from "./findings.js";

export const percent = (share: number): string =>
  share > 0 && share < 0.005 ? "under 1%" : share > 0.995 && share < 1 ? "over 99%" : `${Math.round(100 * share)}%`;

export const RULE_CAVEAT =
  "A change in the labelling rule cannot be seen without target labels: the same inputs may have other labels there. " +
  "Label some target rows and run evaluate on them to check.";

export function overlapWarnings({ overlap, uncoveredShare, effectiveSampleShare }: Findings): Warning[] {
  if (overlap === "good") return [];
  const measured =
    `${percent(uncoveredShare)} of the target's rows have next to no source rows like them, and after weighting the ` +
    `source is worth ${percent(effectiveSampleShare)} of its size.`;
  return [
    overlap === "poor"
      ? {
          code: "POOR_OVERLAP",
          message: `The source covers the target poorly: ${measured} Trust predictions there less.`,
        }
      : {
          code: "NO_OVERLAP",
          message: `The source does not cover the target: ${measured} Predictions there are guesses.`,
        },
  ];
}

export function separatorWarning(names: readonly string[], hasOthers: boolean): Warning {
  const [verb, it] = names.length > 1 ? ["each separate", "them"] : ["separates", "it"];
  return {
    code: "SEPARATING_COLUMN",
    message:
      `${quoted(names)} ${verb} the two tables alone, as an identifier or a time stamp would. If so, leave ${it} out ` +
      `with --drop.${hasOthers ? ` The findings without ${it} are given too, and the weights come from those.` : ""}`,
  };
}

/** What to try next. `findings` leave out the separating columns, unless there are no others. */
export function adviceFor(findings: Findings, separating: readonly string[], classes?: ClassShift): string[] {
  const { shifted, overlap, columns } = findings;
  const steps: string[] = [];
  if (separating.length > 0)
    steps.push(
      `Decide whether ${quoted(separating)} should be an input. If not, fit with --drop. If so, a model must go beyond ` +
        "its training rows there, so give it rules with --knowledge.",
    );
  if (!shifted) steps.push("Fit on the source as it is: nothing here calls for adapting.");
  else if (classes?.explains)
    steps.push(
      "Fit on the source, and correct its predictions for the target's class shares. Do not align the two tables' " +
        "features: under changed shares that does harm.",
    );
  else if (overlap === "good")
    steps.push("Fit with --target, or weight the source's rows with --weights in another tool.");
  else {
    const moved = columns.filter((column) => column.shifted).map(({ name }) => name);
    if (moved.length > 0)
      steps.push(`Check that both tables record ${quoted(moved.slice(0, 3))} in the same way and units.`);
    steps.push(
      "Weighting cannot make up for rows that the source lacks. Label some target rows (suggest says which), or fit " +
        "with --target and rules in --knowledge.",
    );
  }
  return [...steps, RULE_CAVEAT];
}
