import { type Fold, LEAST_ROWS } from "./folds.js";
import { logLosses } from "./noise.js";
import { lead } from "./outcomes.js";
import type { Settings } from "./recipe.js";
import type { Attempt } from "./trials.js";

const DEEP = [50, 50];
/** The full ELBO leaves a network of this size almost constant on a small table. Clean data bears the lowest weight. */
const KL_WEIGHTS = [0.3, 0.1, 0.03];
/** One hidden layer bears a stronger prior without going flat, which suits noisy tables. */
const SHALLOW = { hidden: [50], klWeight: 0.5 };
/** Below this many rows even those weights are too much, and are scaled down. */
const FULL_WEIGHT_ROWS = 100;
/** Fewer held-out rows than this cannot show that the noise varies. */
const LEAST_FOR_NOISE = 50;

/** From the most cautious to the least. Rows that stand in so many `copies` are no more evidence than one of each. */
export function settingsFor(rows: number, withShallow = false, copies = 1): Settings[] {
  const scale = copies * Math.min(1, Math.sqrt(rows / copies / FULL_WEIGHT_ROWS));
  const deep = KL_WEIGHTS.map((klWeight) => ({ hidden: DEEP, klWeight }));
  const ladder = rows < LEAST_ROWS ? [deep[1]!] : withShallow ? [SHALLOW, ...deep] : deep;
  return ladder.map(({ hidden, klWeight }) => ({
    hidden,
    klWeight: Number((klWeight * scale).toPrecision(2)),
    noise: "constant",
  }));
}

/** Goes down the ladder for as long as that helps the held-out rows. */
export async function chooseSettings(
  ladder: readonly Settings[],
  attempt: Attempt,
  folds: readonly Fold[],
): Promise<Settings> {
  let best = ladder[0]!;
  if (ladder.length === 1 || folds.length === 0) return best;
  // The last rung is often not reached, and the first often wins.
  for (const settings of ladder.slice(0, -1)) attempt.foresee("maybe", settings, folds);
  attempt.foresee("maybe", best, folds, "trial");
  for (const next of ladder.slice(1)) {
    const ahead = lead(...(await Promise.all([attempt(next, folds), attempt(best, folds)])));
    if (ahead > 0.5) best = next;
    // A tie may be two networks that both learned nothing, and a shallow one may beat a deep one that the prior stifles.
    else if (ahead < -0.5 && next.klWeight < ladder.find(({ hidden }) => hidden === DEEP)!.klWeight) break;
  }
  return best;
}

/** Noise that varies by row must win clearly, since it extrapolates less safely. */
export async function chooseNoise(settings: Settings, attempt: Attempt, folds: readonly Fold[]): Promise<Settings> {
  if (folds.reduce((sum, { heldOut }) => sum + heldOut.length, 0) < LEAST_FOR_NOISE) return settings;
  const byRow: Settings = { ...settings, noise: "by-row" };
  const [varying, constant] = await Promise.all([attempt(byRow, folds), attempt(settings, folds)]);
  const ahead = lead(varying, constant, (outcome) => logLosses(outcome));
  return ahead > 2 ? byRow : settings;
}
