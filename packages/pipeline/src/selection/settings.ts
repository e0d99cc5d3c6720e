import { columnOf, mean } from "@shiftwise/core/statistics";
import type { Fold } from "../data/folds.js";
import { middleOf } from "../learners/ladder.js";
import type { Settings } from "../learners/learner.js";
import { type LearnerName, LEARNERS } from "../learners/registry.js";
import type { Problem } from "../methods/problem.js";
import { logLosses } from "../scoring/noise.js";
import { lead } from "../scoring/outcomes.js";
import { medianCopies } from "../tables/groups.js";
import { hasSecondOutput, learnsOwnNoise } from "../tasks/amount-likelihood.js";
import { taskOf } from "../tasks/registry.js";
import { aheadOf } from "../tables/timeline.js";
import type { Member } from "./recipe.js";
import { type Trials, tryOut } from "./trials.js";
import type { Folds } from "./validation.js";

/** In standard errors of held-out loss. */
const LEAD = {
  /** A bolder setting replaces a more cautious one from this lead, and ends the search from this lag. */
  setting: 0.5,
  /** One that lags this far on half of the folds is not tried on the rest (Maron and Moore, 1993). */
  dropped: 2,
  /** Noise that varies by row must win clearly, since it extrapolates less safely. */
  noise: 2,
};
/** Fewer held-out rows than this cannot show that the noise varies. */
const LEAST_FOR_NOISE = 50;

/** The settings that the effort allows a learner to try on this table. */
export function ladderFor(problem: Problem, learner: LearnerName, folds: Folds, isLong?: boolean): Settings[] {
  const { tables, setup } = problem;
  const about = {
    isLong,
    copies: medianCopies(tables.groups),
    isShifted: folds.kind !== "random",
    passed: passedDates(problem),
  };
  const ladder = LEARNERS[learner].ladder(tables.source.y.length, about);
  return setup.effort.searches ? ladder : [middleOf(ladder)];
}

/** Trees would give all such a target the level of the source's last few days. */
function passedDates({ tables, encoded: { encoder, data } }: Problem): number[] {
  const dates = encoder.columns.flatMap(({ name, type }) => (type === "date" ? [name] : []));
  return encoder.features.flatMap(({ column, role }, at) => {
    if (at === aheadOf(tables)?.feature) return [at];
    if (!data.target || role !== "value" || !dates.includes(column)) return [];
    const seen = columnOf(data.source.x, at).sort();
    return mean(columnOf(data.target.x, at).map((date) => Number(date < seen[0]! || date > seen.at(-1)!))) > 0.5
      ? [at]
      : [];
  });
}

/** Goes down a learner's ladder for as long as that helps the held-out rows. */
export async function chooseSettings(
  trials: Trials,
  learner: LearnerName,
  ladder: readonly Settings[],
  folds: readonly Fold[],
): Promise<Settings> {
  let best = ladder[0]!;
  if (folds.length === 0) return best;
  async function leadOn(some: readonly Fold[], next: Settings): Promise<number> {
    const [holder, challenger] = await Promise.all(
      [best, next].map((settings) => tryOut(trials, { learner, settings }, some, "draft")),
    );
    return lead(challenger!, holder!);
  }
  // Every other one, since folds of different kinds follow each other. One fold alone may be unlike the rest.
  const heat = folds.length > 2 ? folds.filter((_, at) => at % 2 === 0) : folds;
  for (const [at, next] of ladder.slice(1).entries()) {
    const early = await leadOn(heat, next);
    const ahead = heat === folds || early < -LEAD.dropped ? early : await leadOn(folds, next);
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
