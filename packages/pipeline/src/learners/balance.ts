import { mean } from "@shiftwise/core/statistics";
import {
  type BoundRule,
  EXPOSURE,
  limitsPrediction,
  openFit,
  scaledLink,
  type StoredFit,
  summarise,
} from "@shiftwise/model/parts";
import { type LabelledRows, weightsOf } from "../data/rows.js";

/** A factor past this shows a fit that went wrong, which no factor mends. */
const MOST_FACTOR = 3;

/**
 * Scales a fit with a link so that its means add up to the labels of these tables, each of which has an equal say (Wüthrich,
 * 2020). Least squares does so by itself. A fit of the log is off by a share that depends on the errors' true shape.
 */
export function balance(fit: StoredFit, tables: readonly LabelledRows[], rules: readonly BoundRule[]): StoredFit {
  // A soft limit moves the level on purpose.
  const isLimited = rules.some((rule) => limitsPrediction(rule) && !rule.isExact);
  if (!fit.members[0]!.link || tables.length === 0 || isLimited) return fit;
  const fitted = openFit(fit);
  const ratios = tables.map((rows) => {
    const weights = weightsOf(rows, rows.weights);
    const { data } = summarise(fitted, rows.x, rows.domains).means;
    return (
      mean(rows.y, weights) /
      mean(
        data.map((rate, row) => rate * (rows.columns[EXPOSURE]?.[row] ?? 1)),
        weights,
      )
    );
  });
  const factor = Math.max(1 / MOST_FACTOR, Math.min(MOST_FACTOR, mean(ratios)));
  return { ...fit, members: fit.members.map((member) => ({ ...member, link: scaledLink(member.link!, factor) })) };
}
