import { allowsFlat, pickRuled, type RuledRows } from "@shiftwise/model/parts";
import { type Fold, LEAST_ROWS } from "../data/folds.js";
import { LEARNERS, partnersAmong } from "../learners/registry.js";
import { asConstant, constantFor, effectiveUnits, lossOf, pool, withinLimits } from "../scoring/outcomes.js";
import type { Outcome } from "../tasks/task.js";
import { percent } from "../wording/words.js";
import { type Candidate, JUDGED_ON } from "./plan.js";
import { type Blend, leadShare, type Member, NO_BLEND } from "./recipe.js";
import { chooseSettings, ladderFor } from "./settings.js";
import { averaged, sharesFor } from "./shares.js";
import { type Trials, tryOut } from "./trials.js";
import { type Folds, judgesForward } from "./validation.js";

const BLENDING = {
  /** Under shift, a domain's rows err together, and say no more of the target than this many rows would. */
  rowsPerDomain: 5,
  /** Likewise, more domains than these say no more, and a stand-in or a forward fold counts as this many. */
  domains: { most: 20, standIn: 4, forward: 8 },
  /** The part of a learner's weight in the prior that goes to its twin without the time. */
  twin: 0.2,
  trusts: [1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1],
  /** A few held-out domains say little of the next, so full trust counts as this many domains' worth of evidence. */
  trustingDomains: 4,
};

/** `members` has each member's outcomes on the same folds, the first member's first. */
const blendOutcomes = (members: readonly (readonly Outcome[])[], blend: Blend): Outcome[] =>
  members[0]!.map((first, fold) => {
    const { partners, trust, constant } = blend;
    const shares = [leadShare(blend), ...partners.map(({ share }) => share)].map((share) => trust * share);
    const rest = { ...asConstant(first, trust < 1 ? constant : [0]), epistemic: first.y.map(() => 0) };
    return averaged([...members.map((own) => own[fold]!), rest], [...shares, 1 - trust]);
  });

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

/** How many independent rows the held-out ones are worth, as evidence on the target. */
function evidenceIn(heldOut: Outcome, folds: Folds, domains?: Float64Array): number {
  const { rowsPerDomain, domains: counts } = BLENDING;
  const ofKind = {
    random: Infinity,
    domains: Math.min(counts.most, new Set(domains).size),
    "stand-in": counts.standIn,
    forward: 0,
  };
  const shifts = Math.max(
    ofKind[folds.kind],
    judgesForward(folds) ? counts.forward * new Set(folds.judging.map(({ origin }) => origin!.time)).size : 0,
  );
  return 1 / (1 / effectiveUnits(heldOut) + 1 / (rowsPerDomain * shifts));
}

/** How far effects carried over to this many held-out domains or subjects. */
function chooseTrust(blend: Blend, members: readonly Outcome[][], units: number): number {
  const { trusts, trustingDomains } = BLENDING;
  if (units === 0) return 1;
  const losses = trusts.map((trust) => lossOf(blendOutcomes(members, { ...blend, trust })));
  const best = trusts[losses.indexOf(Math.min(...losses))]!;
  return Number((1 - ((1 - best) * units) / (units + trustingDomains)).toFixed(2));
}

const titleOf = ({ learner, settings }: Member): string =>
  `${LEARNERS[learner].title}${settings.unread === undefined ? "" : " without the time"}`;

export interface ChosenBlend {
  readonly blend: Blend;
  readonly reasons: readonly string[];
  readonly candidates: readonly Candidate[];
}

/** Averages the first learner with each other one that can obey the rules, in the shares that held-out rows favour. */
export async function chooseBlend(trials: Trials, first: Member, folds: Folds): Promise<ChosenBlend> {
  const { learners, setup, encoded, tables } = trials.problem;
  const { source } = encoded.data;
  const others = partnersAmong(learners, setup);
  const time = judgesForward(folds) && !tables.time!.isRuled ? tables.time : undefined;
  if ((others.length === 0 && !time) || (folds.judging[0]?.kept.length ?? 0) < LEAST_ROWS)
    return { blend: NO_BLEND, reasons: [], candidates: [] };

  const tuned = await Promise.all(
    others.map(async (learner) => {
      const ladder = ladderFor(trials.problem, learner, folds);
      return { learner, settings: await chooseSettings(trials, learner, ladder, folds.judging) };
    }),
  );
  // What changed with the time may not last. So each learner that reads it has a twin that does not.
  const twins = [first, ...tuned].flatMap(({ learner, settings }): Member[] =>
    time && !settings.trees ? [{ learner, settings: { ...settings, noise: "constant", unread: time.feature } }] : [],
  );
  const partners = [...tuned, ...twins];
  const says = [first, ...partners].map(({ settings }) =>
    !time || settings.trees ? 1 : settings.unread === undefined ? 1 - BLENDING.twin : BLENDING.twin,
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
  const pooled = members.map((outcomes) => [pool(outcomes)]);
  const shares = sharesFor(pooled.flat(), evidenceIn(pooled[0]![0]!, folds, source.domains), setup, says);
  const shared = {
    partners: partners.map((partner, at) => ({ ...partner, share: shares[at + 1]! })),
    trust: 1,
    constant,
  };
  const blend = { ...shared, trust: chooseTrust(shared, pooled, new Set(units).size) };

  const judgedOn =
    JUDGED_ON[judgesForward(folds) ? "forward" : folds.kind === "random" && source.groups ? "groups" : folds.kind];
  const isBlended = leadShare(blend) < 1 || blend.trust < 1;
  const candidates = [first, ...partners].map((member, at) => ({
    name: titleOf(member),
    loss: lossOf(members[at]!),
    judgedOn,
    chosen: at === 0 && !isBlended,
  }));
  if (isBlended)
    candidates.push({ name: "blend", loss: lossOf(blendOutcomes(members, blend)), judgedOn, chosen: true });
  return { blend, reasons: [`${describeBlend(first, blend)}. This was judged on ${judgedOn}.`], candidates };
}

function describeBlend(first: Member, blend: Blend): string {
  const members = [{ ...first, share: leadShare(blend) }, ...blend.partners];
  const shares = members.map((member) => `the ${titleOf(member)} ${percent(member.share)}`);
  const shrunk =
    blend.trust < 1 ? `. Effects are scaled to ${percent(blend.trust)}, since they carried over only in part` : "";
  return `The prediction is an average, in which each has this much say: ${shares.join(", ")}${shrunk}`;
}
