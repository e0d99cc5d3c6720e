import { percent } from "../diagnosis/advice.js";
import { quoted } from "../diagnosis/columns.js";
import { lead, lossOf, type Outcome } from "../training/outcomes.js";
import type { Settings } from "../training/recipe.js";
import { settingsFor } from "../training/select.js";
import { cutFolds, type Folds, mayBlend, withBlending, withoutBlending } from "../training/study.js";
import type { Trials } from "../training/trials.js";
import { describeOffset, describeUnsettled, explanationOf } from "./explanation.js";
import { attemptsOf, chooseAllSettings, foreseeFinal, trainerOf } from "./named.js";
import { type Candidate, figure, JUDGED_ON, lossName, passedOver, type Plan, type Situation } from "./plan.js";
import type { MethodName } from "./registry.js";
import { classWeights, flattened, relevanceOf, withWeights } from "./weights.js";

/** A method that changes the fit must lead by this many standard errors. */
const LEAD = { importance: 2, latent: 3 };
/** The set encoder learns from one example for each domain. */
const LEAST_DOMAINS = 5;
const LATENT_GAIN = 0.05;

interface Choice {
  readonly method: MethodName;
  readonly weights?: Float64Array;
  readonly reasons: readonly string[];
  readonly candidates: readonly Candidate[];
}

/**
 * Chooses without target labels. Not adapting stands unless there is evidence for something else. Without `adapts` it
 * always stands, which is `source-only`: so that is the very model that `auto` falls back on.
 */
export async function planAuto(situation: Situation, adapts = true): Promise<Plan> {
  const { survey, job, hasSubjects, copies } = situation;
  const { data } = situation.trials;
  const explained = adapts ? explanationOf(situation) : undefined;
  const isShifted = !explained && (survey?.diagnosis.shifted ?? false);
  const shares = explained === "label-shift" ? classWeights(data, survey!.diagnosis.classShift!) : undefined;
  let trials: Trials = {
    ...situation.trials,
    data: withWeights(data, shares),
    relevance: isShifted ? relevanceOf(survey!.diagnosis) : shares,
  };
  const folds = cutFolds(trials, isShifted);
  let attempt = attemptsOf("source-only", trials);
  const settings = await chooseAllSettings(situation, settingsFor(data.source.x.rows, true, copies), attempt, folds);

  let choice: Choice = {
    method: explained ?? "source-only",
    weights: shares,
    reasons: adapts ? describeShift(situation) : [],
    candidates: [],
  };
  if (adapts && isShifted && trials.relevance) {
    // Weights seldom win, and these are needed next if they lose.
    if (!data.labelledTarget) foreseeFinal(situation, { method: "source-only", settings, folds }, "maybe");
    attempt.foresee("maybe", settings, folds.shifted, "trial");
    choice = await tryWeights(situation, trials, settings, folds, choice);
    if (choice.weights) trials.fits.dropGuesses();
    if (choice.weights)
      attempt = attemptsOf("source-only", (trials = { ...trials, data: withWeights(data, choice.weights) }));
  }
  const hasDomains = adapts && folds.kind === "domains" && new Set(data.source.domains).size >= LEAST_DOMAINS;
  if (!data.labelledTarget)
    foreseeFinal(
      situation,
      { method: "source-only", settings, folds, weights: choice.weights },
      hasDomains ? "maybe" : "sure",
    );
  const network = { train: trainerOf(situation, "source-only"), attempt, settings };
  const blended =
    situation.learner === "auto" && mayBlend(job, folds)
      ? await withBlending(network, { trials, folds, job, hasSubjects })
      : undefined;
  const studied = blended ?? (await withoutBlending(network.train, attempt, settings, folds));
  const judgedOn = JUDGED_ON[folds.kind === "random" && data.source.groups ? "groups" : folds.kind];
  const plan: Plan = {
    ...studied,
    ...choice,
    settings,
    folds,
    reasons: [...choice.reasons, ...(blended ? [describeBlend(blended, judgedOn)] : [])],
    candidates: [...choice.candidates, ...(blended ? blendCandidates(blended, judgedOn) : [])],
    warnings: [],
  };
  return hasDomains && !data.labelledTarget ? tryLatentDomains(situation, plan) : plan;
}

function describeShift(situation: Situation): string[] {
  if (!situation.survey) return [];
  const { diagnosis } = situation.survey;
  const explained = explanationOf(situation);
  if (!diagnosis.shifted) return ["The target looks like the source, so there is nothing to adapt to."];
  if (explained === "label-shift")
    return ["Changed class shares explain the shift, so the classes are weighted to the target's estimated shares."];
  if (explained === "offset") return describeOffset(situation);
  const moved = diagnosis.columns.flatMap(({ name, shifted }) => (shifted ? [name] : [])).slice(0, 3);
  return [
    `The target differs from the source${moved.length > 0 ? `, most in ${quoted(moved)}` : ""}. The source has rows like ${percent(1 - diagnosis.uncoveredShare)} of it.`,
    ...describeUnsettled(situation),
    ...(relevanceOf(diagnosis)
      ? []
      : ["That is too little for weighting its rows to help, so the model is not adapted."]),
  ];
}

/**
 * Importance-weighted validation (Sugiyama et al., 2007) of the weights' square roots, and of the weights. The rules stay
 * on, since they may be what keeps the model from fitting everywhere at once.
 */
async function tryWeights(
  situation: Situation,
  trials: Trials,
  settings: Settings,
  { random }: Folds,
  choice: Choice,
): Promise<Choice> {
  if (random.length === 0) return choice;
  const tried = await Promise.all(
    Object.entries({ "source-only": 0, "importance, square roots": 0.5, importance: 1 }).map(
      async ([name, flatten]) => {
        const weights = flatten > 0 ? flattened(situation.survey!.diagnosis.weights, flatten) : undefined;
        const attempt = attemptsOf("source-only", { ...trials, data: withWeights(trials.data, weights) });
        return { name, outcomes: await attempt(settings, random, "trial"), weights };
      },
    ),
  );
  const plain = tried[0]!.outcomes;
  const best = tried.reduce((holder, next) => (lead(next.outcomes, holder.outcomes) > LEAD.importance ? next : holder));
  const reason = best.weights
    ? `Weighting the source's rows toward the target lowered the held-out ${lossName(situation.job)} from ${figure(lossOf(plain))} to ${figure(lossOf(best.outcomes))}.`
    : "Weighting the source's rows toward the target did not clearly help, so the model is not adapted.";
  return {
    method: best.weights ? "importance" : "source-only",
    weights: best.weights,
    reasons: [...choice.reasons, reason],
    candidates: tried.map((each) => ({
      name: each.name,
      loss: lossOf(each.outcomes),
      judgedOn: JUDGED_ON.weighted,
      chosen: each === best,
    })),
  };
}

type Blended = Awaited<ReturnType<typeof withBlending>>;

function describeBlend({ blend: { linear, trust } }: Blended, judgedOn: string): string {
  const mix =
    linear === 0
      ? "The network clearly beat a linear model, and predicts alone"
      : `The network is averaged with a linear model, which has ${percent(linear)} of the say`;
  const shrunk = trust < 1 ? `, and effects are scaled to ${percent(trust)} since they carried over only in part` : "";
  return `${mix}${shrunk}. This was judged on ${judgedOn}.`;
}

function blendCandidates({ alone, blend }: Blended, judgedOn: string): Candidate[] {
  const isBlended = blend.linear > 0 || blend.trust < 1;
  const rows = { network: alone.network, "linear model": alone.line, ...(isBlended && { blend: alone.blend }) };
  return Object.entries(rows).map(([name, outcomes]) => {
    return {
      name,
      loss: lossOf(outcomes),
      judgedOn,
      chosen: name === (isBlended ? "blend" : "network"),
    };
  });
}

/** Rows of one domain are not independent, so the latent model must also win on most folds. */
async function tryLatentDomains(situation: Situation, plan: Plan): Promise<Plan> {
  const { folds } = plan;
  const trials = { ...situation.trials, relevance: undefined };
  const attempt = attemptsOf("latent-domain", trials);
  const settings = settingsFor(trials.data.source.x.rows)[1]!;
  const unweighted = plan.shifted.map((outcome) => ({ ...outcome, weights: outcome.weights.map(() => 1) }));
  const outcomes: Outcome[] = [];
  let lost = 0;
  // Two folds must be lost before the search ends.
  attempt.foresee("sure", settings, folds.shifted.slice(0, 2));
  attempt.foresee("maybe", settings, folds.shifted);
  for (const [at, fold] of folds.shifted.entries()) {
    outcomes.push(...(await attempt(settings, [fold])));
    if (lossOf([outcomes[at]!]) >= lossOf([unweighted[at]!]) && ++lost > 1) break;
  }
  const pooled = unweighted.slice(0, outcomes.length);
  const [own, other] = [lossOf(outcomes), lossOf(pooled)];
  const wins = lost <= 1 && own < (1 - LATENT_GAIN) * other && lead(outcomes, pooled) > LEAD.latent;
  if (wins) trials.fits.dropGuesses();
  const judgedOn = `${outcomes.length} groups of ${JUDGED_ON.domains}`;
  const candidates = [
    ...(wins ? passedOver(plan.candidates) : plan.candidates),
    { name: "all domains pooled", loss: other, judgedOn, chosen: !wins },
    { name: "latent-domain", loss: own, judgedOn, chosen: wins },
  ];
  if (!wins)
    return {
      ...plan,
      candidates,
      reasons: [...plan.reasons, "Inferring each domain from its rows did not clearly help."],
    };
  const reason = `Inferring each domain from its unlabelled rows lowered the ${lossName(situation.job)} on held-out domains from ${figure(other)} to ${figure(own)}.`;
  const studied = await withoutBlending(trainerOf(situation, "latent-domain"), attempt, settings, folds);
  const reasons = [
    ...describeOffset(situation),
    reason,
    "Give --domain to predict and evaluate, so that each domain of a file is inferred from its own rows.",
  ];
  return { ...plan, ...studied, method: "latent-domain", settings, weights: undefined, candidates, reasons };
}
