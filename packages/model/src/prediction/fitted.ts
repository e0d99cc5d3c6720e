import { type Matrix, rowOf, takeRows } from "@shiftwise/core";
import { groupRows, upTo } from "@shiftwise/core/statistics";
import { type Draws, eachChunk, meanPrediction, type Sampler } from "../doubt/draws.js";
import type { BoundFamily, FamilySpec, Summary } from "../families/family.js";
import { familyNamed } from "../families/registry.js";
import type { Predictor } from "../predictors/predictor.js";
import { readBlend, type StoredBlend } from "../predictors/registry.js";
import type { Response } from "../rules/kind.js";

/** What training leaves, as plain data: blended predictors, and the family whose parameters they give. */
export interface StoredFit extends StoredBlend {
  readonly family: FamilySpec;
}

/** A `StoredFit` that is ready to predict, before any calibration. */
export interface Fitted extends Sampler {
  readonly stored: StoredFit;
  readonly family: BoundFamily;
  readonly predictor: Predictor;
}

export const assemble = (stored: StoredFit, family: BoundFamily, predictor: Predictor): Fitted => ({
  stored,
  family,
  predictor,
  width: family.width,
  sample: (x) => family.link(predictor.predict(x)),
});

export const openFit = (stored: StoredFit): Fitted =>
  assemble(stored, familyNamed(stored.family.name).bind(stored.family), readBlend(stored));

/** `[rows, width]`: what some of a blend's members add to its means or logits, averaged over their draws. */
export function meanLocations(members: StoredBlend, x: Matrix): Matrix<Float64Array> {
  const predictor = readBlend(members);
  function sample(rows: Matrix): Draws {
    const { location, ...sizes } = predictor.predict(rows);
    return { ...sizes, means: Float64Array.from(location) };
  }
  return meanPrediction({ width: sample(takeRows(x, [])).width, sample }, x);
}

export const readsDomains = ({ predictor }: Fitted): boolean => predictor.condition !== undefined;

/** A model that `readsDomains`, for the domain that has these rows. */
export const conditioned = ({ stored, family, predictor }: Fitted, x: Matrix): Fitted =>
  assemble(stored, family, predictor.condition!(x));

/** What rules are checked on. Fewer `draws` are quicker and rougher. */
export const responseOf = ({ family, predictor }: Fitted, draws?: number): Response =>
  family.respond((x) => predictor.predict(x, draws));

/** A model that reads domains predicts each row under its own, if `domains` has their ids. */
export function summarise(fitted: Fitted, x: Matrix, domains?: Float64Array): Summary {
  const { width, family } = fitted;
  const means = { rows: x.rows, cols: width, data: new Float64Array(x.rows * width) };
  const whole = { means, epistemic: new Float64Array(x.rows), aleatoric: new Float64Array(x.rows) };
  function fill(model: Fitted, some: Matrix, rows: readonly number[]): void {
    eachChunk(some, width, (chunk, start) => {
      const part = family.summarise(model.sample(chunk));
      part.epistemic.forEach((epistemic, at) => {
        const row = rows[start + at]!;
        rowOf(means, row).set(rowOf(part.means, at));
        [whole.epistemic[row], whole.aleatoric[row]] = [epistemic, part.aleatoric[at]!];
      });
    });
  }
  if (!domains || !readsDomains(fitted)) fill(fitted, x, upTo(x.rows));
  else
    for (const rows of groupRows(domains)) {
      const own = takeRows(x, rows);
      fill(conditioned(fitted, own), own, rows);
    }
  return whole;
}
