import type { Warning } from "@shiftwise/core";
import { percent, quoted } from "../wording/words.js";
import type { ClassShift } from "./class-shift.js";
import type { ColumnShift, Findings } from "./findings.js";

const RULE_CAVEAT =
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

const givenWithout = (it: string, hasOthers: boolean): string =>
  hasOthers ? ` The findings without ${it} are given too, and the weights come from those.` : "";

function separatorWarning(names: readonly string[], hasOthers: boolean): Warning {
  const [verb, it] = names.length > 1 ? ["each separate", "them"] : ["separates", "it"];
  return {
    code: "SEPARATING_COLUMN",
    message:
      `${quoted(names)} ${verb} the two tables alone, as an identifier or a time stamp would. If so, leave ${it} out ` +
      `with --drop.${givenWithout(it, hasOthers)}`,
  };
}

const namesOf = (columns: readonly ColumnShift[]): string[] => columns.map(({ name }) => name);

/** The names of the separating columns, by what is the matter with them. */
function byKind(separating: readonly ColumnShift[]): Record<"values" | "counters" | "noSource" | "noTarget", string[]> {
  const empty = separating.filter(({ separation }) => separation === "empty");
  return {
    values: namesOf(separating.filter(({ separation }) => separation === "values")),
    counters: namesOf(separating.filter(({ separation }) => separation === "counter")),
    noSource: namesOf(empty.filter(({ missing }) => missing.source > missing.target)),
    noTarget: namesOf(empty.filter(({ missing }) => missing.source < missing.target)),
  };
}

/** A warning for each kind of separating column. */
export function separatorWarnings(separating: readonly ColumnShift[], hasOthers: boolean): Warning[] {
  const { values, counters, noSource, noTarget } = byKind(separating);
  const warn = (names: readonly string[], finding: (is: string, it: string) => string): Warning[] => {
    const [is, it] = names.length > 1 ? ["are", "them"] : ["is", "it"];
    const message = `${quoted(names)} ${finding(is, it)} leave ${it} out with --drop.${givenWithout(it, hasOthers)}`;
    return names.length > 0 ? [{ code: "SEPARATING_COLUMN", message }] : [];
  };
  const emptyIn = (side: string) => (is: string, it: string) =>
    `${is} empty, or all but empty, in the ${side}. Fill ${it} in there, or`;
  return [
    ...(values.length > 0 ? [separatorWarning(values, hasOthers)] : []),
    ...warn(counters, (is) => `${is} made of nearly consecutive whole numbers, as a row counter would be. If so,`),
    ...warn(noSource, emptyIn("source")),
    ...warn(noTarget, emptyIn("target")),
  ];
}

const checkUnits = (names: readonly string[]): string[] =>
  names.length > 0 ? [`Check that both tables record ${quoted(names.slice(0, 3))} in the same way and units.`] : [];

/** What to try next. `findings` leave out the separating columns, unless there are no others. */
export function adviceFor(findings: Findings, separating: readonly ColumnShift[], classes?: ClassShift): string[] {
  const { values, counters, noSource, noTarget } = byKind(separating);
  const [apart, empty] = [
    [...values, ...counters],
    [...noSource, ...noTarget],
  ];
  const isLacking = findings.shifted && findings.overlap !== "good";
  const moved = isLacking ? namesOf(findings.columns.filter(({ shifted, separates }) => shifted && !separates)) : [];
  const steps = checkUnits([...values, ...moved]);
  if (empty.length > 0)
    steps.push(`Find out why only one table fills in ${quoted(empty)}. A model can use only what both record.`);
  if (apart.length > 0)
    steps.push(
      `Decide whether ${quoted(apart)} should be an input. If not, fit with --drop. If so, a model may have to go ` +
        "beyond its training rows there, so give it rules with --knowledge.",
    );
  const step = fittingStep(findings, classes);
  const isWithout = separating.length > 0 && !findings.columns.some(({ separates }) => separates);
  const condition = `If you drop ${quoted(namesOf(separating))}, `;
  return [...steps, isWithout ? condition + step : step[0]!.toUpperCase() + step.slice(1), RULE_CAVEAT];
}

function fittingStep({ shifted, overlap }: Findings, classes?: ClassShift): string {
  if (!shifted) return "fit on the source as it is: the columns compared show nothing to adapt to.";
  if (classes?.explains)
    return (
      "run fit --target, whose default method corrects for the target's class shares, or ask for that alone with " +
      "--method label-shift. Do not align the two tables' features: under changed shares that does harm."
    );
  if (classes?.doubt === "move")
    return (
      "fit with --target, which keeps the source's rule. If you know that only the class shares changed, add " +
      "--method label-shift. A few labelled target rows (--labelled-target) would tell."
    );
  if (overlap === "good") return "fit with --target, or weight the source's rows with --weights in another tool.";
  return (
    "label some target rows (suggest says which), or fit with --target and rules in --knowledge. Weighting cannot " +
    "make up for rows that the source lacks."
  );
}
