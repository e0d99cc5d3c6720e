import type { BoundRule } from "@shiftwise/model/parts";
import type { Settings } from "../learners/learner.js";
import { isInPrior } from "../learners/prior.js";
import { lead, lossOf } from "../scoring/outcomes.js";
import { taskOf } from "../tasks/registry.js";
import { figure } from "../wording/words.js";
import { JUDGED_ON, type Plan } from "./plan.js";
import type { Member } from "./recipe.js";
import { type Trials, tryOut } from "./trials.js";
import type { Folds } from "./validation.js";

/** In standard errors of held-out loss. */
const LEAD = 0.5;

/** True of a rule that is trained as a loss, and that a prior does not carry already. */
const isLearnable = (rule: BoundRule): boolean => !rule.isExact && !isInPrior(rule);

/**
 * Stage 1 of Sam et al. (2024) for the rules that are trained as losses: a prior is learned from them on the unlabelled
 * rows, and kept if that helps the held-out rows.
 */
export async function choosePrior(
  trials: Trials,
  member: Member,
  folds: Folds,
): Promise<Pick<Plan, "reasons" | "candidates"> & { readonly settings: Settings }> {
  const { setup } = trials.problem;
  const { settings } = member;
  if (!setup.rules.some(isLearnable) || folds.judging.length === 0) return { settings, reasons: [], candidates: [] };
  const withPrior = { ...settings, learnsPrior: true };
  const [learned, plain] = await Promise.all([
    tryOut(trials, { ...member, settings: withPrior }, folds.judging, "trial"),
    tryOut(trials, member, folds.judging, "trial"),
  ]);
  const helps = lead(learned, plain) > LEAD;
  const losses = `the held-out ${taskOf(setup).lossName} from ${figure(lossOf(plain))} to ${figure(lossOf(learned))}`;
  const reason = `A prior learned from the soft rules took ${losses}, so it is ${helps ? "used" : "not used"}.`;
  const judgedOn = JUDGED_ON[folds.kind];
  return {
    settings: helps ? withPrior : settings,
    reasons: [reason],
    candidates: [
      { name: "plain prior", loss: lossOf(plain), judgedOn, chosen: !helps },
      { name: "learned prior", loss: lossOf(learned), judgedOn, chosen: helps },
    ],
  };
}
