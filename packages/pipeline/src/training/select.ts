import { deriveKey, type Key, permutation, rowOf } from "@shiftwise/core";
import type { ClassPrediction, RegressionPrediction } from "@shiftwise/nn";
import type { TableData } from "../prepare.js";
import { pickRows } from "../rules/columns.js";
import { bestNoiseScale, logLosses, type Outcomes } from "./noise.js";
import { type Candidate, type Learner, type Run } from "./recipe.js";

export interface Fold {
  readonly kept: Int32Array;
  readonly heldOut: Int32Array;
}

/** The full ELBO leaves a network of this width almost constant on a small table. Clean data bears the lowest. */
const KL_WEIGHTS = [0.3, 0.1, 0.03];
/** Below this many rows even those weights are too much, and are scaled down. */
const FULL_WEIGHT_ROWS = 100;
/** Fewer held-out rows than this cannot show that the noise varies. */
const LEAST_FOR_NOISE = 50;
/** Fewer rows than this cannot choose between candidates, and only check the noise of the middle one. */
export const LEAST_ROWS = 20;
const HELD_OUT = { share: 0.2, wanted: 40, most: 2000 };

/** From the most cautious to the least. */
export function candidatesFor(rows: number): Candidate[] {
  const scale = Math.min(1, Math.sqrt(rows / FULL_WEIGHT_ROWS));
  const weights = rows < LEAST_ROWS ? [KL_WEIGHTS[1]!] : KL_WEIGHTS;
  return weights.map((weight) => ({ klWeight: Number((weight * scale).toPrecision(2)), noise: "constant" }));
}

/** Disjoint held-out parts: one, or more where one would be too small to judge by. */
export function makeFolds(rows: number, key: Key): Fold[] {
  if (rows < 1 / HELD_OUT.share) return [];
  const order = permutation(key, rows);
  const size = Math.min(HELD_OUT.most, Math.floor(rows * HELD_OUT.share));
  return Array.from({ length: Math.min(rows < LEAST_ROWS ? 5 : 2, Math.ceil(HELD_OUT.wanted / size)) }, (_, fold) => ({
    heldOut: order.slice(fold * size, (fold + 1) * size),
    kept: order.filter((_, at) => Math.floor(at / size) !== fold),
  }));
}

export interface Contest {
  readonly data: TableData;
  readonly learn: Learner;
  readonly folds: readonly Fold[];
}

export interface Trial {
  readonly candidate: Candidate;
  /** The log loss of each held-out row. */
  readonly losses: Float64Array;
  /** For regression. */
  readonly heldOut?: Outcomes;
}

const joined = (parts: readonly Float64Array[]): Float64Array => Float64Array.from(parts.flatMap((part) => [...part]));

async function tryCandidate({ data, learn, folds }: Contest, candidate: Candidate, run: Run): Promise<Trial> {
  const results: { y: Float64Array; predicted: unknown }[] = [];
  for (const [at, fold] of folds.entries()) {
    const onProgress = (done: number): void => run.onProgress?.((at + done) / folds.length);
    const model = await learn(pickRows(data.source, fold.kept), candidate, {
      ...run,
      key: deriveKey(run.key, at),
      onProgress,
    });
    const { x, y } = pickRows(data.source, fold.heldOut);
    results.push({ y, predicted: await model.predict(x) });
  }
  if ("probabilities" in (results[0]!.predicted as object)) {
    const losses = results.map(({ y, predicted }) =>
      y.map((label, row) => -Math.log(rowOf((predicted as ClassPrediction).probabilities, row)[label]! + 1e-12)),
    );
    return { candidate, losses: joined(losses) };
  }
  const all = (field: keyof RegressionPrediction): Float64Array =>
    joined(results.map(({ predicted }) => (predicted as RegressionPrediction)[field]));
  const heldOut = {
    y: joined(results.map(({ y }) => y)),
    mean: all("mean"),
    epistemic: all("epistemic"),
    aleatoric: all("aleatoric"),
  };
  return { candidate, losses: logLosses(heldOut, bestNoiseScale(heldOut)), heldOut };
}

/** How many standard errors the challenger's held-out loss lies below the holder's. */
function lead(challenger: Trial, holder: Trial): number {
  const gains = holder.losses.map((loss, row) => loss - challenger.losses[row]!);
  const mean = gains.reduce((sum, gain) => sum + gain, 0) / gains.length;
  const variance = gains.reduce((sum, gain) => sum + (gain - mean) ** 2, 0) / gains.length;
  return mean / Math.sqrt(variance / gains.length);
}

/**
 * Lowers the KL's weight for as long as that helps the held-out rows. For regression it then tries noise that varies by
 * row, which must win clearly, since it extrapolates less safely.
 */
export async function selectCandidate(contest: Contest, run: Run): Promise<Trial> {
  const candidates = candidatesFor(contest.data.source.x.rows);
  if (contest.folds.length === 0) return { candidate: candidates[0]!, losses: new Float64Array() };
  const attempt = (candidate: Candidate, place: number): Promise<Trial> => {
    const onProgress = (done: number): void => run.onProgress?.((place + done) / (candidates.length + 1));
    return tryCandidate(contest, candidate, { ...run, onProgress });
  };

  let best = await attempt(candidates[0]!, 0);
  for (let place = 1; place < candidates.length; place++) {
    const next = await attempt(candidates[place]!, place);
    const ahead = lead(next, best);
    if (ahead > 0.5) best = next;
    // A tie may be two networks that both learned nothing.
    else if (ahead < -0.5) break;
  }
  if (!best.heldOut || best.losses.length < LEAST_FOR_NOISE) return best;
  const byRow = await attempt({ ...best.candidate, noise: "by-row" }, candidates.length);
  return lead(byRow, best) > 2 ? byRow : best;
}
