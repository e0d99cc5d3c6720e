import type { Feature } from "@shiftwise/core";
import { atShare, upTo } from "@shiftwise/core/statistics";
import type { Calibration } from "@shiftwise/model/parts";
import type { LabelledRows } from "../data/rows.js";
import { errorsOf } from "../tasks/amounts.js";
import type { Outcome } from "../tasks/task.js";
import { NOMINAL } from "./evidence.js";

/**
 * For each column that has an effect: the error of these rows once their level or text is hidden. Stand-ins for the effect show only
 * a part of it, since a level also acts through its indicator and through other columns.
 */
export function measureNewLevels(
  features: readonly Feature[],
  rows: LabelledRows,
  predict: (rows: LabelledRows) => Outcome,
): Calibration["newLevels"] {
  const measured = features.flatMap(({ column, role }, feature) => {
    if (role !== "effect") return [];
    const isHidden = upTo(rows.x.cols).map((at) => features[at]?.column === column && features[at].role !== "missing");
    const data = rows.x.data.map((value, at) => (isHidden[at % rows.x.cols] ? 0 : value));
    const errors = errorsOf(predict({ ...rows, x: { ...rows.x, data } }));
    return [{ feature, sd: atShare(errors.sort(), NOMINAL.coverage) / NOMINAL.halfWidth }];
  });
  return measured.length > 0 ? measured : undefined;
}
