// A quantile of a few labelled target rows is too rough to calibrate by, so the drift gets a posterior instead. It is one
// path from a single row on: rows that agree with the model change little, and one that is far off counts at once.
import { mean, rootMeanSquare, upTo } from "@shiftwise/core/statistics";
import { credibleInterval } from "@shiftwise/uncertainty";
import { NOMINAL } from "./evidence.js";

/** Each is a standard deviation on the family's own scale. */
export interface Drift {
  /** What intervals allow for. */
  readonly covering: number;
  /** The best guess. */
  readonly likely: number;
  /** The most that is likely. */
  readonly high: number;
}

/** Candidates run from a quarter of the model's own spread to the labels', or else to four times its own or the errors'. */
const GRID = { points: 60, lowest: 1 / 4, highest: 4 };
const HIGH_QUANTILE = 0.975;

interface Known {
  /** The drift that was estimated without labels. A third of the prior lies on it. */
  readonly unlabelled?: number;
  readonly labelSpread: number;
  /** Whether these n rows set the model's level. It is then off by 1/√n of their spread, which their errors do not show. */
  readonly setsLevel?: boolean;
  readonly leastDrift?: number;
  /** How much each row speaks for the target. */
  readonly weights?: Float64Array;
}

/** `spreads` are the model's own for the rows of these `errors`. */
export function driftFromFewRows(
  errors: Float64Array,
  spreads: Float64Array,
  { unlabelled, labelSpread, setsLevel, leastDrift = 0, weights = errors.map(() => 1) }: Known,
): Drift {
  const own = rootMeanSquare(spreads);
  const [lowest, highest] = [
    GRID.lowest * own,
    Math.max(labelSpread, GRID.highest * Math.max(own, rootMeanSquare(errors))),
  ];
  const least = setsLevel ? own / Math.sqrt(errors.length) : leastDrift;
  const grid = upTo(GRID.points).map((at) => lowest * (highest / lowest) ** (at / (GRID.points - 1)));
  // Jeffreys's prior, which is even in the logarithm of the whole error.
  const priors = grid.map((drift) => drift ** 2 / (own ** 2 + drift ** 2));
  const candidates = [
    ...grid.map((drift, at) => ({ drift, prior: priors[at]! / mean(priors) })),
    ...(unlabelled === undefined ? [] : [{ drift: unlabelled, prior: GRID.points / 2 }]),
  ]
    .map(({ drift, prior }) => ({ drift: Math.hypot(drift, least), prior }))
    .sort((first, second) => first.drift - second.drift);
  const usual = mean(weights, weights);
  const logs = candidates.map(({ drift, prior }) =>
    errors.reduce((sum, error, row) => {
      const variance = spreads[row]! ** 2 + drift ** 2;
      return sum - (0.5 * weights[row]! * (Math.log(variance) + error ** 2 / variance)) / usual;
    }, Math.log(prior)),
  );
  const masses = logs.map((log) => Math.exp(log - Math.max(...logs)));
  function quantile(share: number): number {
    let left = share * mean(masses) * masses.length;
    return (candidates.find((_, at) => (left -= masses[at]!) <= 0) ?? candidates.at(-1)!).drift;
  }

  // A new row's error is a mixture of normals, one for each of these equally likely drifts.
  const sds = new Float64Array(GRID.points).map((_, at) => Math.hypot(own, quantile((at + 0.5) / GRID.points)));
  const column = (data: Float64Array): { rows: number; cols: number; data: Float64Array } => ({
    rows: data.length,
    cols: 1,
    data,
  });
  const { upper } = credibleInterval({ means: column(sds.map(() => 0)), sds: column(sds) }, NOMINAL.coverage);
  return {
    covering: Math.sqrt(Math.max(0, (upper[0]! / NOMINAL.halfWidth) ** 2 - own ** 2)),
    likely: quantile(0.5),
    high: quantile(HIGH_QUANTILE),
  };
}
