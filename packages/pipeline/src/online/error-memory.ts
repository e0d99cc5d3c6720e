// What `monitor` compares the errors with.
import { mean } from "@shiftwise/core/statistics";
import {
  amountErrorMemory,
  asEncoded,
  type CalibratedFit,
  classErrorMemory,
  type ErrorMemory,
  type Amounts,
  predictRows,
  type RuledRows,
} from "@shiftwise/model/parts";
import { effectiveUnits } from "../scoring/outcomes.js";
import { probabilitiesOf } from "../tasks/classes.js";
import type { Outcome } from "../tasks/task.js";

/** The same errors, once the model's noise is `factor` times as large. */
export function underNoise(errors: ErrorMemory, factor: number): ErrorMemory {
  const { scale, bias, width } = errors;
  return scale === undefined
    ? errors
    : { ...errors, scale: scale / factor ** 2, bias: bias! / factor, width: width! / factor };
}

/** The older counts as `oldRows` at most. */
export function mergedErrors(old: ErrorMemory | undefined, next: ErrorMemory, oldRows: number): ErrorMemory {
  if (!old) return next;
  const weights = [Math.min(old.rows, oldRows), next.rows];
  const fields = Object.entries(next).map(([name, value]) => [name, mean([old[name] ?? value, value], weights)]);
  return { ...old, ...(Object.fromEntries(fields) as ErrorMemory), rows: Math.max(weights[0]!, next.rows) };
}

/** `heldOut` is what trials made of the `rows`. The model's own doubt of them is set beside those errors. */
export function rememberErrors(model: CalibratedFit, rows: RuledRows, heldOut: Outcome): ErrorMemory {
  const { y, scores, weights } = heldOut;
  if (!heldOut.family) return classErrorMemory(probabilitiesOf(heldOut), y, weights, effectiveUnits(heldOut));
  const predicted = {
    ...(predictRows(model, asEncoded({ x: rows.x, columns: rows.columns })) as Amounts),
    prediction: scores.data,
  };
  return amountErrorMemory(model.fitted.family.distribution!, predicted, y, weights, effectiveUnits(heldOut));
}
