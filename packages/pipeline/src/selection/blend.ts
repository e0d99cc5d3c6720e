import { allowsFlat, pickRuled, type RuledRows } from "@shiftwise/model/parts";
import { type Fold, LEAST_ROWS } from "../data/folds.js";
import { LEARNERS } from "../learners/registry.js";
import { asConstant, constantFor, lead, lossOf, withinLimits } from "../scoring/outcomes.js";
import type { Outcome } from "../tasks/task.js";
import { percent } from "../wording/words.js";
import { type Candidate, JUDGED_ON } from "./plan.js";
import { type Blend, leadShare, type Member, NO_BLEND } from "./recipe.js";
import { chooseSettings } from "./settings.js";
import { type Trials, tryOut } from "./trials.js";
import type { Folds } from "./validation.js";

const BLENDING = {
  /** A partner's share, from the most wanted. The first member always keeps some, since it gives the doubt. */
  shares: [0.5, 0.25, 0.75, 0],
  /** An equal average carries over better than a fitted share, so it stands unless it loses by both of these. */
  clearLoss: { errors: 1, share: 0.02 },
  trusts: [1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1],
  /** A few held-out domains say little of the next, so full trust counts as this many domains' worth of evidence. */
  trustingDomains: 4,
};

/** `members` has each member's outcomes on the same folds, the first member's first. */
function blendOutcomes(members: readonly (readonly Outcome[])[], blend: Blend): Outcome[] {
  const { partners, trust, constant } = blend;
  const shares = [leadShare(blend), ...partners.map(({ share }) => share)];
  return members[0]!.map((first, fold) => {
    const data = asConstant(first, trust < 1 ? constant : [0]).scores.data.map((score) => (1 - trust) * score);
    shares.forEach((share, member) => {
      if (share > 0) members[member]![fold]!.scores.data.forEach((score, at) => (data[at]! += trust * share * score));
    });
    const epistemic = first.epistemic.map((sd) => trust * shares[0]! * sd);
    return { ...first, scores: { ...first.scores, data }, epistemic };
  });
}

/** A recipe's outcomes on these folds. */
export async function tryBlend(
  trials: Trials,
  first: Member,
  blend: Blend,
  folds: readonly Fold[],
): Promise<Outcome[]> {
  const members = await Promise.all([
    tryOut(trials, first, folds, "trial"),
    ...blend.partners.map((partner) => tryOut(trials, partner, partner.share > 0 ? folds : [], "trial")),
  ]);
  const { setup, encoded } = trials.problem;
  const marksOn = ({ heldOut }: Fold): RuledRows["columns"] => pickRuled(encoded.data.source, heldOut).columns;
  return blendOutcomes(members, blend).map((outcome, at) => withinLimits(outcome, setup.rules, marksOn(folds[at]!)));
}

/** Gives one more partner its share, out of all the others'. The outcomes are of this many `domains`, or else 0. */
function addPartner(earlier: Blend, partner: Member, members: readonly Outcome[][], domains: number): Blend {
  const { shares, trusts, clearLoss, trustingDomains } = BLENDING;
  const least = <Tried extends { loss: number }>(all: Tried[]): Tried =>
    all.reduce((best, next) => (next.loss < best.loss ? next : best));
  const tried = shares.map((share) => {
    const partners = earlier.partners.map((each) => ({ ...each, share: (1 - share) * each.share }));
    return least(
      (domains > 0 ? trusts : [1]).map((trust) => {
        const blend = { ...earlier, partners: [...partners, { ...partner, share }], trust };
        const outcomes = blendOutcomes(members, blend);
        return { blend, outcomes, loss: lossOf(outcomes) };
      }),
    );
  });
  const best = least(tried);
  const { blend } = tried.find(
    ({ loss, outcomes }) =>
      loss <= (1 + clearLoss.share) * best.loss || lead(best.outcomes, outcomes) < clearLoss.errors,
  )!;
  return { ...blend, trust: Number((1 - ((1 - blend.trust) * domains) / (domains + trustingDomains)).toFixed(2)) };
}

export interface ChosenBlend {
  readonly blend: Blend;
  readonly reasons: readonly string[];
  readonly candidates: readonly Candidate[];
}

/** Averages the first learner with each other one that can obey the rules, as far as the held-out rows allow. */
export async function chooseBlend(trials: Trials, first: Member, folds: Folds): Promise<ChosenBlend> {
  const { learners, setup, encoded, tables } = trials.problem;
  const { source } = encoded.data;
  const others = learners.slice(1).filter((name) => setup.rules.every((rule) => LEARNERS[name].obeys(rule)));
  if (others.length === 0 || (folds.judging[0]?.kept.length ?? 0) < LEAST_ROWS)
    return { blend: NO_BLEND, reasons: [], candidates: [] };

  const partners = await Promise.all(
    others.map(async (learner) => {
      const ladder = LEARNERS[learner].ladder(source.x.rows);
      return { learner, settings: await chooseSettings(trials, learner, ladder, folds.judging) };
    }),
  );
  const members = await Promise.all(
    [first, ...partners].map((member) => tryOut(trials, member, folds.judging, "trial")),
  );
  // Shrinking all effects would take a slope below its least.
  const mayShrink = setup.curves.every(allowsFlat);
  const units = !mayShrink
    ? []
    : folds.kind === "domains"
      ? source.domains
      : tables.groups?.areSubjects
        ? source.groups
        : [];
  const constant = constantFor(setup, source, trials.weights);
  const blend = partners.reduce<Blend>(
    (earlier, partner) => addPartner(earlier, partner, members, new Set(units).size),
    {
      ...NO_BLEND,
      constant,
    },
  );

  const judgedOn = JUDGED_ON[folds.kind === "random" && source.groups ? "groups" : folds.kind];
  const isBlended = leadShare(blend) < 1 || blend.trust < 1;
  const candidates = [first, ...partners].map(({ learner }, at) => ({
    name: LEARNERS[learner].title,
    loss: lossOf(members[at]!),
    judgedOn,
    chosen: at === 0 && !isBlended,
  }));
  if (isBlended)
    candidates.push({ name: "blend", loss: lossOf(blendOutcomes(members, blend)), judgedOn, chosen: true });
  return { blend, reasons: [`${describeBlend(first, blend)}. This was judged on ${judgedOn}.`], candidates };
}

function describeBlend(first: Member, { partners, trust }: Blend): string {
  const titleOf = ({ learner }: Member): string => LEARNERS[learner].title;
  const used = partners.filter(({ share }) => share > 0);
  const mix =
    used.length === 0
      ? `clearly beat a ${partners.map(titleOf).join(" and a ")}, and predicts alone`
      : `is averaged with a ${used.map((each) => `${titleOf(each)}, which has ${percent(each.share)} of the say`).join(", and a ")}`;
  const shrunk = trust < 1 ? `, and effects are scaled to ${percent(trust)} since they carried over only in part` : "";
  return `The ${titleOf(first)} ${mix}${shrunk}`;
}
