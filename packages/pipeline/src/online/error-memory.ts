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
import { bestNoiseScale } from "../scoring/noise.js";
import { effectiveUnits } from "../scoring/outcomes.js";
import { probabilitiesOf } from "../tasks/classes.js";
import type { Outcome } from "../tasks/task.js";
import { spreadsOf } from "../update/amount-changes.js";

/** The older counts as `oldRows` at most. */
export function mergedErrors(old: ErrorMemory | undefined, next: ErrorMemory, oldRows: number): ErrorMemory {
  if (!old) return next;
  const weights = [Math.min(old.rows, oldRows), next.rows];
  const fields = Object.entries(next).map(([name, value]) => [name, mean([old[name] ?? value, value], weights)]);
  return { ...(Object.fromEntries(fields) as ErrorMemory), rows: Math.max(weights[0]!, next.rows) };
}

/** `heldOut` is what trials made of the `rows`. The model's own doubt of them is scaled to those errors. */
export function rememberErrors(model: CalibratedFit, rows: RuledRows, heldOut: Outcome): ErrorMemory {
  const { y, scores, weights } = heldOut;
  if (!heldOut.family) return classErrorMemory(probabilitiesOf(heldOut), y, weights, effectiveUnits(heldOut));
  const errors = y.map((label, row) => label - scores.data[row]!);
  const meanSquare = (values: Float64Array): number =>
    mean(
      values.map((value) => value ** 2),
      weights,
    ) + Number.MIN_VALUE;
  const spreads = spreadsOf(
    { ...model, calibration: { ...model.calibration, noiseScale: bestNoiseScale(heldOut) } },
    heldOut,
  );
  const factor = Math.sqrt(meanSquare(errors) / meanSquare(spreads));
  const { aleatoric, epistemic } = predictRows(model, asEncoded(rows)) as Amounts;
  return amountErrorMemory(
    errors.map((error, row) => error / (factor * spreads[row]!) || 0),
    effectiveUnits(heldOut),
    meanSquare(errors) / (meanSquare(aleatoric) + meanSquare(epistemic)),
  );
}
