// Changed class shares and a real move under the same rule can give the same mean row, and call for different
// predictions. But each implies its own ratio of the target's density to the source's: one that steps at the class
// boundary and is flat within a class, or one that takes no notice of the classes. So they can be compared by how well
// that ratio tells the target's rows from the source's.
import { cholesky, dot } from "@shiftwise/core";
import { atShare, mean, moments, upTo } from "@shiftwise/core/statistics";
import { ranksAmong } from "./columns.js";

/** The source's rows and then the target's. */
export interface PooledRows {
  /** 0 or 1 for each row. */
  readonly isTarget: Float64Array;
  /** The density ratio that changed class shares imply, by each of some classifiers. */
  readonly ratios: readonly Float64Array[];
  /** Each row's place on the line along which the changed shares move the rows. */
  readonly alongClasses: Float64Array;
  /** Its place on the line that best parts the two tables. */
  readonly alongMove: Float64Array;
}

/** Each is a lead in log-likelihood. */
const LEADS = {
  /** Odds of 20 to 1, over a move with as many parameters. */
  clear: 3,
  /** What a move pays for a free width or edge. */
  freedom: 2,
  /** A translation leads this far by chance once in 25 times: χ² with four degrees of freedom, halved. */
  shape: 5,
};
const CUTS = 40;
/** The line is only estimated, so a few rows lie beyond any edge. */
const LOG_RATIO_BEYOND_EDGE = -4;

/** Whether the rows clearly favour changed class shares over a population that was moved, narrowed or cut off. */
export function rejectsRealMove({ isTarget, ratios, alongClasses, alongMove }: PooledRows): boolean {
  const fit = (features: readonly Float64Array[], logRatios: Float64Array = isTarget.map(() => 0)): number =>
    bestLogLikelihood(isTarget, features, logRatios);
  const rivals = [alongClasses, alongMove].map(standardised).flatMap((line) => {
    const sorted = line.toSorted();
    const cutAt = (edge: number): Float64Array => line.map((place) => (place < edge ? LOG_RATIO_BEYOND_EDGE : 0));
    const cuts = upTo(CUTS - 1).map((at) => fit([], cutAt(atShare(sorted, (at + 1) / CUTS))));
    return [fit([line]), Math.max(fit([line, line.map((place) => place ** 2)]), ...cuts) - LEADS.freedom];
  });
  const labelShift = Math.max(
    ...ratios.map((each) =>
      fit(
        [],
        each.map((ratio) => Math.log(ratio + 1e-3)),
      ),
    ),
  );
  // A translation has no simple ratio, but it keeps the rows' shape about their mean.
  const changesShape = fit(shapeFeatures(alongClasses, isTarget)) - fit([]) > LEADS.shape;
  return changesShape && labelShift - Math.max(...rivals) > LEADS.clear;
}

function standardised(values: Float64Array): Float64Array {
  const { mean: centre, sd } = moments(values);
  return values.map((value) => (value - centre) / sd || 0);
}

/** Smooth functions of each row's rank, once its own table's mean is taken off, as in Neyman's smooth test. */
function shapeFeatures(places: Float64Array, isTarget: Float64Array): Float64Array[] {
  const centres = [isTarget.map((side) => 1 - side), isTarget].map((members) => mean(places, members));
  const centred = places.map((place, row) => place - centres[isTarget[row]!]!);
  const ranks = ranksAmong(centred.toSorted(), centred);
  return [1, 2, 3, 4].map((waves) => ranks.map((rank) => Math.cos(Math.PI * waves * rank)));
}

const NEWTON_STEPS = 8;

/** Of a logistic regression of `y` on a constant and the features, with `offset` added to each row's log-odds. */
function bestLogLikelihood(y: Float64Array, features: readonly Float64Array[], offset: Float64Array): number {
  const columns = [y.map(() => 1), ...features];
  const size = columns.length;
  let logOdds = offset;
  const logLikelihood = (odds: Float64Array): number =>
    odds.reduce(
      (sum, each, row) => sum + y[row]! * each - Math.max(0, each) - Math.log1p(Math.exp(-Math.abs(each))),
      0,
    );
  let best = logLikelihood(logOdds);
  for (let step = 0; step < NEWTON_STEPS; step++) {
    const chances = logOdds.map((each) => 1 / (1 + Math.exp(-each)));
    const errors = chances.map((chance, row) => y[row]! - chance);
    const weighted = columns.map((column) => column.map((value, row) => value * chances[row]! * (1 - chances[row]!)));
    const curvature = new Float64Array(size * size).map(
      (_, at) => dot(weighted[Math.floor(at / size)]!, columns[at % size]!) + Number(at % (size + 1) === 0),
    );
    const slopes = Float64Array.from(columns, (column) => dot(column, errors));
    const move = cholesky({ rows: size, cols: size, data: curvature }).solve({
      rows: size,
      cols: 1,
      data: slopes,
    }).data;
    logOdds = logOdds.map((each, row) => columns.reduce((sum, column, at) => sum + move[at]! * column[row]!, each));
    const [earlier, now] = [best, logLikelihood(logOdds)];
    best = Math.max(best, now);
    if (Math.abs(now - earlier) < 0.01) break;
  }
  return best;
}
