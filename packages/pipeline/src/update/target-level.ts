// A new domain has no labels, but its level may follow from what its rows look like (Mundlak, 1978). Held-out domains show
// whether it does.
import { dot, type Key, type Matrix, takeRows } from "@shiftwise/core";
import { groupRows, joined, mean, upTo } from "@shiftwise/core/statistics";
import type { CalibratedFit, StoredFit } from "@shiftwise/model/parts";
import { sampleRows, type TableData } from "../data/rows.js";
import type { Setup } from "../learners/learner.js";
import { pool } from "../scoring/outcomes.js";
import type { Plan } from "../selection/plan.js";
import { judgesForward } from "../selection/validation.js";
import { basisFor, meanTerms } from "./basis.js";
import { changeScaleOf } from "./change-scale.js";
import type { Readings } from "./readings.js";
import { directionsOf } from "./freedom.js";
import { fitGaussian, type GaussianFit } from "./gaussian.js";
import { toWeights, withCorrection } from "./stored.js";

const DOMAINS = { least: 8, most: 200 };
const SAMPLED_ROWS = 2000;
const TYPICAL_ROWS = 128;
/** The standard deviations that are tried, in large changes: of what the inputs explain, and of what they leave. */
const SPREADS = [0.03, 0.1, 0.2, 0.4, 0.8, 1.6, 3.2];
/** The log of the odds from which the inputs are taken to say something: 20 to 1. */
const CLEAR = 3;

const logMeanExp = (logs: readonly number[]): number =>
  Math.max(...logs) + Math.log(mean(logs.map((log) => Math.exp(log - Math.max(...logs)))));

/** Each output's level at `target`, from the domains' `points` and levels, if those clearly go together. */
export function levelAt(
  target: Float64Array,
  points: readonly Float64Array[],
  levels: readonly Readings[],
  unit: number,
): number[] | undefined {
  const { length } = points;
  const usual = mean(points.map((point) => dot(point, point))) || 1;
  const products = joined(points.map((point) => points.map((other) => dot(point, other) / usual)));
  const shared = [{ along: levels.map(({ values }) => values.map(() => 1)), sd: unit }];
  const fitsUnder = (explained: number): (GaussianFit & { bound: number })[] =>
    SPREADS.map((left) => {
      const [bound, free] = [(explained * unit) ** 2, (left * unit) ** 2];
      const covariance = products.map((product, at) => bound * product + (at % (length + 1) === 0 ? free : 0));
      return { bound, ...fitGaussian({ covariance, noise: 1, shared }, levels) };
    });
  const [without, fits] = [fitsUnder(0), SPREADS.flatMap(fitsUnder)];
  const evidence = logMeanExp(fits.map((fit) => fit.evidence));
  if (evidence - logMeanExp(without.map((fit) => fit.evidence)) < CLEAR) return undefined;
  // A target beyond all the domains counts as at their edge.
  const reach = Math.min(1, Math.sqrt(Math.max(...points.map((point) => dot(point, point))) / dot(target, target)));
  const likeness = points.map((point) => (reach * dot(point, target)) / usual);
  const chances = fits.map((fit) => Math.exp(fit.evidence - evidence));
  return levels.map((_, output) =>
    mean(
      fits.map((fit) => fit.bound * dot(likeness, fit.pulls(fit.slopes)[output]!)),
      chances,
    ),
  );
}

/** The fit with the level that the target's inputs suggest, if held-out domains show that they say something of it. */
export function withTargetLevel(
  model: CalibratedFit,
  { source, target, features }: TableData,
  { folds, shifted }: Plan,
  setup: Setup,
  key: Key,
): StoredFit | undefined {
  // In forward folds, a domain's error is partly that of its time.
  if (!target || folds.kind !== "domains" || judgesForward(folds)) return undefined;
  const rows = joined(folds.shifted.map(({ heldOut }) => heldOut));
  const domains = groupRows(rows.map((row) => source.domains![row]!))
    .sort((first, second) => second.length - first.length)
    .slice(0, DOMAINS.most);
  if (domains.length < DOMAINS.least) return undefined;
  const { x } = sampleRows(source, SAMPLED_ROWS, key);
  const scale = changeScaleOf(model, takeRows(x, upTo(Math.min(x.rows, TYPICAL_ROWS))));
  // A level that followed a ruled column would move the prediction by another path.
  const { stored, terms, centres } = basisFor(
    x,
    features,
    directionsOf(setup, features).map((sign) => (sign === 0 ? 0 : NaN)),
  );
  const pointOf = (some: Matrix): Float64Array =>
    meanTerms(stored, some).map((each, term) => term && (each - centres[term]!) * terms[term]!.scale);
  const points = domains.map((own) =>
    pointOf(
      takeRows(
        source.x,
        own.slice(0, SAMPLED_ROWS).map((at) => rows[at]!),
      ),
    ),
  );
  const readings = scale.observe(pool(shifted)).near(upTo(scale.outputs).map(() => rows.map(() => 0)));
  const levels = readings.map(({ values, variances }) => {
    const precisions = domains.map((own) => own.map((at) => 1 / variances[at]!));
    return {
      values: Float64Array.from(domains, (own, domain) =>
        mean(
          own.map((at) => values[at]!),
          precisions[domain],
        ),
      ),
      variances: Float64Array.from(precisions, (own) => 1 / (mean(own) * own.length)),
    };
  });
  const level = levelAt(pointOf(sampleRows(target, SAMPLED_ROWS, key).x), points, levels, scale.unit);
  return (
    level &&
    withCorrection(model.fitted.stored, {
      ...{ ramps: new Float32Array(0), terms: new Int32Array(3), gain: 1, isFactor: scale.isFactor },
      weights: toWeights(
        level.map((each) => Float64Array.of(each)),
        scale,
        model.fitted.width,
      ),
    })
  );
}
