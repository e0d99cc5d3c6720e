// Sets that cover each class's own rows (Vovk, 2012). They still do when the classes' shares change.
import type { Matrix, Warning } from "@shiftwise/core";
import { columnOf, upTo } from "@shiftwise/core/statistics";
import { effectiveRows, pool } from "../scoring/outcomes.js";
import type { Plan } from "../selection/plan.js";
import { trueChances } from "../tasks/classes.js";
import { quoted } from "../wording/words.js";
import { evidenceOf, fewRowThresholds, NEAR_TIE, thresholdsFor } from "./thresholds.js";

/** With fewer held-out rows than this, a class could be covered at 90% only by being in every set. */
const LEAST_ROWS = 10;
const CLASSES_LISTED = 20;

/** Four digits are enough, and keep a file of many classes small. It rounds down, which can only cover more. */
const shortened = (threshold: number): number => Number((0.9995 * threshold).toPrecision(4));

/**
 * For each class, the lower of two thresholds: the one that covers its held-out rows, and the one that covers it among the
 * `predicted` rows by the final model's own chances. Rare classes share their rows, each chance as a multiple of its base rate.
 */
export function chooseClassThresholds(
  plan: Plan,
  predicted: Matrix<Float64Array>,
  { classes, baseRates }: { readonly classes: readonly string[]; readonly baseRates: readonly number[] },
): { classThresholds: number[][]; warnings: Warning[] } {
  const heldOut = pool(evidenceOf(plan));
  const chances = heldOut.y.length > 0 ? trueChances(heldOut) : heldOut.y;
  const rowsOf = classes.map((): number[] => []);
  heldOut.y.forEach((label, row) => rowsOf[label]!.push(row));
  function covering(rows: readonly number[]): number[] | undefined {
    const weights = Float64Array.from(rows, (row) => heldOut.weights[row]!);
    const count = effectiveRows({ ...heldOut, weights });
    const lifts = Float64Array.from(rows, (row) => chances[row]! / baseRates[heldOut.y[row]!]!);
    return count >= LEAST_ROWS ? thresholdsFor(lifts, weights, count) : undefined;
  }
  const own = rowsOf.map(covering);
  const rare = upTo(classes.length).filter((at) => !own[at]);
  const pooled = covering(rare.flatMap((at) => rowsOf[at]!));
  const cap = fewRowThresholds(plan, predicted);

  const classThresholds = classes.map((_, at) => {
    const column = columnOf(predicted, at);
    const implied = thresholdsFor(
      column,
      column.map((chance) => chance + Number.EPSILON),
      Infinity,
    );
    const rate = baseRates[at]!;
    return implied.map((threshold, level) => {
      // If chances are right, this covers the class (Markov's inequality). It keeps one that the target lacks out of its sets.
      const enough = rate * (1 - level / (implied.length - 1));
      const unmeasured = Math.max(enough, Math.min(threshold, own[at] ? 1 : rate * (pooled?.[level] ?? Infinity)));
      return shortened(Math.min(NEAR_TIE, unmeasured, rate * (own[at]?.[level] ?? Infinity), cap?.[level] ?? 1));
    });
  });
  const names = quoted(rare.slice(0, CLASSES_LISTED).map((at) => classes[at]!));
  const more = rare.length > CLASSES_LISTED ? ` and ${rare.length - CLASSES_LISTED} more` : "";
  const how = pooled
    ? "They are calibrated together, so one may be covered less"
    : "The sets rest on the model's own chances for those, and may cover them less";
  const message = `Under ${LEAST_ROWS} held-out rows could calibrate ${rare.length > 1 ? "each of the classes" : "the class"} ${names}${more}. ${how}. Add rows of them.`;
  return { classThresholds, warnings: rare.length > 0 ? [{ code: "RARE_CLASSES", message }] : [] };
}
