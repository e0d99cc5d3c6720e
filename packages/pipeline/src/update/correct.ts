// A hierarchical correction on top of a fitted model: its level, then its gain and its members' shares, then a few or all
// of its effects, and then curves and interactions. Each moves as far as the labels have evidence for.
import { deriveKey, dot, type Feature, type Key, type Matrix, permutation, takeRows } from "@shiftwise/core";
import { groupRows, mean, rootMeanSquare, upTo } from "@shiftwise/core/statistics";
import { type CalibratedFit, openFit, type StoredFit } from "@shiftwise/model/parts";
import { type LabelledRows, pickRows, weightsOf } from "../data/rows.js";
import { outcomeOf, withinLimits } from "../scoring/outcomes.js";
import type { Outcome } from "../tasks/task.js";
import { basisFor, designOf, onTerms } from "./basis.js";
import { type Batch, meanOutputs, type Prior } from "./batch.js";
import { changeScaleOf } from "./change-scale.js";
import { type ChangedEffects, effectsOf } from "./effects.js";
import { allowsGain, type Constraints, directionsOf } from "./freedom.js";
import { type Bounded, directionsFor, withinBounds } from "./gain.js";
import { type Posterior, posteriorOf } from "./posterior.js";
import { sampleSizes } from "./search.js";
import { meanSizes } from "./sizes.js";
import { pruned, toWeights, withCorrection, withShares } from "./stored.js";

export interface Target {
  readonly labelled: LabelledRows;
  /** A sample of the rows that the model is for, in random order. */
  readonly x: Matrix;
  readonly features: readonly Feature[];
  /** The feature of the time. The correction does not read it, since it is for times to come. */
  readonly time?: number;
  /** Members that follow a trend part from the others later on, so these rows cannot set their shares. */
  readonly keepsShares?: boolean;
}

export interface Corrected {
  readonly fit: StoredFit;
  /** Each labelled row, as predicted without its label. */
  readonly heldOut: Outcome;
  readonly gain: number;
  /** The standard deviation of an amount's correction, on the family's own scale. */
  readonly doubt: number;
  readonly effects: ChangedEffects;
}

/**
 * The model is studied on `typical` rows, and the sizes are found on `searched` ones. More are solved in batches, as far as
 * `readings` over all outputs allow.
 */
const ROWS = { typical: 128, searched: 200, batch: 400, readings: 20_000, most: 6400 };
/** Errors count up to this many standard deviations, or √rows / 2 if that is more, so that the bias vanishes (Catoni, 2012). */
const MOST_ERROR = 2.5;
interface Solved extends Bounded {
  /** One for each batch. */
  readonly posteriors: readonly Posterior[];
  /** The weights on the design. */
  readonly byOutput: Float64Array[];
  /** The terms whose weights go against a rule. */
  readonly wrong: readonly number[];
}

/** The rows to learn from, in random order, each with its copies. Only the first of those counts. */
function unitsOf({ x, groups }: LabelledRows, outputs: number, key: Key): number[][] {
  const units = groupRows(groups ?? Float64Array.from(upTo(x.rows)));
  const most = Math.min(ROWS.most, Math.max(ROWS.searched, ROWS.readings / outputs));
  return Array.from(permutation(key, units.length).subarray(0, most), (at) => units[at]!);
}

export function correct(
  given: CalibratedFit,
  { labelled, x, features, time, keepsShares }: Target,
  setup: Constraints,
  key: Key,
): Corrected {
  const model = { ...given, fitted: openFit(pruned(given.fitted.stored, x)) };
  const typical = takeRows(x, upTo(Math.min(x.rows, ROWS.typical)));
  const scale = changeScaleOf(model, typical);
  const directions = directionsFor(model, scale, typical, keepsShares);
  const units = unitsOf(labelled, scale.outputs, deriveKey(key, "rows"));
  const [hasGain, mostError] = [allowsGain(setup), Math.max(MOST_ERROR, Math.sqrt(units.length) / 2)];
  const allowed = directionsOf(setup, features).map((direction, feature) => (feature === time ? NaN : direction));
  const whole = basisFor(x, features, allowed, deriveKey(key, "basis"));
  const weights = weightsOf(labelled);
  const usual = weights && mean(weights);
  function batchOf(some: readonly number[][]): Batch {
    const rows = pickRows(
      labelled,
      some.map(([first]) => first!),
    );
    const own = weightsOf(rows)?.map((weight) => weight / usual!);
    return {
      observed: scale.observe(outcomeOf(model.fitted, rows, setup.rules)),
      design: designOf(whole, rows.x),
      directions: directions.along(rows.x),
      weights: own,
    };
  }
  const count = Math.ceil(units.length / ROWS.batch);
  const parts = upTo(count).map((part) => units.filter((_, at) => at % count === part));
  const batches = parts.map(batchOf);
  const prior: Prior = { basis: whole, scale, hasGain, mostError };
  const isFew = units.length <= ROWS.searched;
  const drawn = sampleSizes(
    isFew ? batches[0]! : batchOf(units.slice(0, ROWS.searched)),
    prior,
    deriveKey(key, "sizes"),
  );
  // Each batch bears only its share of the prior, so that their mean is close to the fit of all (Scott et al., 2016).
  const sizes = isFew ? drawn : [meanSizes(drawn, count)];

  function solve(dropped: ReadonlySet<number>): Solved {
    const without = (row: Float64Array): Float64Array => row.map((value, term) => (dropped.has(term) ? 0 : value));
    const posteriors = batches.map((batch) =>
      posteriorOf({ ...batch, design: batch.design.map(without) }, prior, sizes),
    );
    const slopes = meanOutputs(posteriors.map((each) => [each.slopes]))[0]!;
    const bounded = withinBounds(slopes, directions.shares, hasGain);
    const each = posteriors.map((own) => own.weights(bounded.slopes.map((slope, at) => slope - slopes[at]!)));
    const byOutput = meanOutputs(each);
    const wrong = upTo(whole.terms.length).filter((term) => (whole.terms[term]!.sign ?? 0) * byOutput[0]![term]! < 0);
    return { ...bounded, posteriors, byOutput, wrong };
  }
  // Terms that go against a rule are dropped, and the others fitted again.
  const first = solve(new Set());
  const { gain, shares, slopes, posteriors, byOutput, wrong } =
    first.wrong.length > 0 ? solve(new Set(first.wrong)) : first;
  for (const term of wrong) byOutput[0]![term] = 0;

  const onRamps = byOutput.map((own, output) => {
    const all = onTerms(whole, own);
    all[0]! -= dot(
      slopes,
      directions.centres.map((centres) => centres[output]!),
    );
    return all;
  });
  const { stored, width } = model.fitted;
  const fit = withCorrection(shares.length > 1 ? withShares(stored, shares) : stored, {
    ...{ ...whole.stored, gain, isFactor: scale.isFactor },
    weights: toWeights(onRamps, scale, width),
  });
  const undone = byOutput.map(() => new Float64Array(labelled.x.rows));
  posteriors.forEach(({ optimism }, part) =>
    optimism.forEach((own, output) =>
      own.forEach((each, at) => parts[part]![at]!.forEach((row) => (undone[output]![row] = -each / count))),
    ),
  );
  const heldOut = withinLimits(scale.changed(outcomeOf(openFit(fit), labelled), undone), setup.rules, labelled.columns);
  // A very few rows may agree on a change that holds only near them, so a share of the whole change stays in doubt.
  const [before, after] = [model.fitted, openFit(fit)].map((fitted) => scale.scoresOf(fitted, typical)[0]!);
  const moved = rootMeanSquare(after!.map((score, row) => score - before![row]!));
  const doubt =
    scale.toDrift * Math.hypot(Math.sqrt(mean(posteriors.map((each) => each.doubt)) / count), moved / units.length);
  return { fit, heldOut, gain, doubt, effects: effectsOf(whole, byOutput, typical, scale.unit) };
}
