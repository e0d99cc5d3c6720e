// How much of its corrections a model keeps. Some changes last, and some pass with their period, as a day's weather does. Each
// batch shows how much of the correction in use was still right, by a regression of its errors on that correction.
import { type Memory, type ModelParts, openFit, type StoredFit } from "@shiftwise/model/parts";
import type { LabelledRows } from "../data/rows.js";
import { effectiveRows, lossOf, outcomeOf } from "../scoring/outcomes.js";
import { faded } from "../update/stored.js";

/** A normal likelihood of a share: its precision, and that times its mean. */
export type Lasting = Memory["lasting"];

/** The prior's precision that all is kept: of the correction in use, and of a new one. */
const PRIOR = { inUse: 4, next: 4 };
/** Rows of one period err together, so they count as this many at most. */
const MOST_ROWS = 100;
/** Evidence fades by a nat over so many rows, and by no more than `most` in one batch. */
const FADING = { rows: 1500, most: 0.2 };
const LEAST_KEPT = 0.25;

const shareBy = ({ precision, pull }: Lasting, prior: number): number =>
  Math.max(0, Math.min(1, (pull + prior) / (precision + prior)));

/** The share of a new correction that is expected to hold in the next period. */
export const lastingShare = (lasting: Lasting): number => Math.max(LEAST_KEPT, shareBy(lasting, PRIOR.next));

/** A parabola through the loss of the rows with none, half and all of the correction. */
function evidenceIn({ fitted, rules, labels }: ModelParts, rows: LabelledRows): Lasting {
  const outcomes = [0, 0.5, 1].map((share) => outcomeOf(openFit(faded(fitted.stored, share)), rows, rules));
  const losses = outcomes.map((outcome) => lossOf([outcome]));
  const inNats = (loss: number): number =>
    labels.task === "regression" ? (loss / Math.min(...losses)) ** 2 / 2 || 0 : loss;
  const count = 1 / (1 / effectiveRows(outcomes[0]!) + 1 / MOST_ROWS);
  const [none, half, all] = losses.map((loss) => count * inNats(loss)) as [number, number, number];
  const precision = Math.max(0, 4 * (none - 2 * half + all));
  return Number.isFinite(precision) ? { precision, pull: none - all + precision / 2 } : { precision: 0, pull: 0 };
}

/** The fit with as much of its correction as these rows bear out, and what is then known of how well corrections last. */
export function forget(model: ModelParts, rows: LabelledRows, earlier: Lasting): { fit: StoredFit; lasting: Lasting } {
  const { stored } = model.fitted;
  if (faded(stored, 0) === stored) return { fit: stored, lasting: earlier };
  const [now, used] = [evidenceIn(model, rows), lastingShare(earlier)];
  const left = Math.exp(-Math.min(FADING.most, rows.y.length / FADING.rows));
  return {
    fit: faded(stored, shareBy(now, PRIOR.inUse)),
    // The correction in use was only a share of the one that was found.
    lasting: {
      precision: left * earlier.precision + now.precision / used ** 2,
      pull: left * earlier.pull + now.pull / used,
    },
  };
}
