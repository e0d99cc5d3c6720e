import type { Fold } from "../data/folds.js";
import type { Settings } from "../learners/learner.js";
import type { LearnerName } from "../learners/registry.js";
import { logLosses } from "../scoring/noise.js";
import { lead } from "../scoring/outcomes.js";
import { hasSecondOutput, learnsOwnNoise } from "../tasks/amount-likelihood.js";
import { taskOf } from "../tasks/registry.js";
import type { Outcome } from "../tasks/task.js";
import type { Member } from "./recipe.js";
import { type Trials, tryOut } from "./trials.js";

/** In standard errors of held-out loss. */
const LEAD = {
  /** A bolder setting replaces a more cautious one from this lead, and ends the search from this lag. */
  setting: 0.5,
  /** Noise that varies by row must win clearly, since it extrapolates less safely. */
  noise: 2,
};
/** Fewer held-out rows than this cannot show that the noise varies. */
const LEAST_FOR_NOISE = 50;

/** Goes down a learner's ladder for as long as that helps the held-out rows. */
export async function chooseSettings(
  trials: Trials,
  learner: LearnerName,
  ladder: readonly Settings[],
  folds: readonly Fold[],
): Promise<Settings> {
  const attempt = (settings: Settings): Promise<Outcome[]> => tryOut(trials, { learner, settings }, folds, "draft");
  let best = ladder[0]!;
  if (folds.length === 0) return best;
  for (const [at, next] of ladder.slice(1).entries()) {
    const ahead = lead(...(await Promise.all([attempt(next), attempt(best)])));
    // A new shape may lose only because its prior is too strong, so it gets a second rung.
    const isNewShape = String(next.hidden) !== String(ladder[at]!.hidden);
    if (ahead > LEAD.setting) best = next;
    else if (ahead < -LEAD.setting && !isNewShape) break;
  }
  return best;
}

/** The member's settings, with the noise under which held-out labels are clearly likeliest. */
export async function chooseNoise(trials: Trials, member: Member, folds: readonly Fold[]): Promise<Settings> {
  const { setup, shift } = trials.problem;
  const [, noise] = taskOf(setup).noises;
  const rows = folds.reduce((sum, { heldOut }) => sum + heldOut.length, 0);
  // A noise that varies by row can fall to nothing where the source has no rows.
  if (!noise || rows < LEAST_FOR_NOISE || (shift?.diagnosis.overlap ?? "good") !== "good") return member.settings;
  if (hasSecondOutput(setup) || !learnsOwnNoise(setup)) return member.settings;
  const settings = { ...member.settings, noise };
  const [varying, usual] = await Promise.all([
    tryOut(trials, { ...member, settings }, folds, "draft"),
    tryOut(trials, member, folds, "draft"),
  ]);
  return lead(varying, usual, (outcome) => logLosses(outcome)) > LEAD.noise ? settings : member.settings;
}
