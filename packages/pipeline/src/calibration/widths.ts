import { rootMeanSquare, upTo } from "@shiftwise/core/statistics";
import { type CalibratedFit, pickRuled, type RuledRows, summarise } from "@shiftwise/model/parts";
import { bestNoiseScale, finalNoiseScale, shapedOf } from "../scoring/noise.js";
import { effectiveRows, lossOf, pool } from "../scoring/outcomes.js";
import type { Outcome } from "../tasks/task.js";
import { stretchOn } from "./drift.js";
import { type Evidence, LEAST_CALIBRATION_ROWS } from "./evidence.js";
import { stretchesOn, type Widths } from "./own-scale.js";

const NOISE_ROWS = 2000;

/** The root mean square of a model's noise on some rows, before any tilt or exposure. */
function noiseOn({ fitted, calibration }: CalibratedFit, rows: RuledRows): number {
  const { x } = pickRuled(rows, upTo(Math.min(NOISE_ROWS, rows.x.rows)));
  return calibration.noiseScale * rootMeanSquare(summarise(fitted, x).aleatoric);
}

/** The scale of the noise under which these rows are likeliest, and the stretch that then covers them. */
export function widthsOn(outcome: Outcome): Widths {
  if (outcome.y.length === 0) return { noiseScale: 1, stretch: 1 };
  const noiseScale = bestNoiseScale(outcome);
  return {
    noiseScale,
    ...(shapedOf(outcome) ? stretchesOn(outcome, noiseScale) : { stretch: stretchOn(outcome, noiseScale) }),
  };
}

/**
 * The final model's noise gets the level that held-out rows showed, and the stretch that covers them. Where they are too few,
 * it keeps those of the model that it went on from.
 */
export function findWidths(raw: CalibratedFit, { problem, plan, trained }: Evidence): Widths {
  const { start, encoded } = problem;
  const { onSample, onSource = onSample, onReserved } = trained;
  if (onReserved) return widthsOn(onReserved);
  if (start && plan.onTarget!.y.length < LEAST_CALIBRATION_ROWS) {
    const [earlier, own] = [start, raw].map((model) => noiseOn(model, encoded.data.labelledTarget!));
    const { noiseScale, stretch, lowerStretch } = start.calibration;
    // If its partners are dropped, a network has the noise that it learned, and not their smaller one.
    const dropped = raw.fitted.stored.members.length > 1 ? 0 : Math.max(0, 1 - start.fitted.stored.members[0]!.weight);
    return { noiseScale: (earlier! / own!) * (1 + dropped * Math.max(0, 1 / noiseScale - 1)), stretch, lowerStretch };
  }
  const isShaped = shapedOf(onSample) !== undefined;
  // The noise that least squares learned may not be the family's, so even the model's own rows are better than none.
  if (!start && plan.random.length === 0) return { noiseScale: isShaped ? bestNoiseScale(onSample) : 1, stretch: 1 };

  const heldOut = start ? plan.onTarget! : pool(plan.random);
  const widths = { ...widthsOn(heldOut), noiseScale: finalNoiseScale(onSample, heldOut) };
  // A model that is fitted for other rows has a larger error on its own, and that is no noise.
  if (plan.recipe.blend.trust < 1 || plan.folds.kind === "stand-in") return widths;
  // New rows do no better than the model's own, in their mean square or in their coverage.
  const isEnough = effectiveRows(heldOut) >= LEAST_CALIBRATION_ROWS;
  if (isShaped) {
    const own = stretchesOn(onSample, widths.noiseScale);
    const larger = (side: keyof typeof own): number => Math.max(widths[side]!, own[side]!);
    return isEnough ? { ...widths, stretch: larger("stretch"), lowerStretch: larger("lowerStretch") } : widths;
  }
  const noiseScale = Math.max(
    widths.noiseScale,
    Math.max(lossOf([onSample]), lossOf([onSource])) / rootMeanSquare(onSample.aleatoric, onSample.weights),
  );
  if (!isEnough) return { ...widths, noiseScale };
  return {
    noiseScale,
    stretch: Math.max((widths.stretch * widths.noiseScale) / noiseScale, stretchOn(onSample, noiseScale)),
  };
}
