import { useBackend } from "@shiftwise/backend";
import { type BoundRule, familyNamed, isSoftened } from "@shiftwise/model/parts";
import { fit, type FitOptions, mlp, type Model, type Network, type Posterior, type TrainingData } from "@shiftwise/nn";
import { termsFor } from "../rules/terms.js";
import { hasSecondOutput } from "../tasks/amount-likelihood.js";
import { taskOf } from "../tasks/registry.js";
import { type Constrained, constrainedNetwork, constraintsFor } from "./constrained.js";
import { familySpecFor } from "./family-spec.js";
import { networkLadder } from "./ladder.js";
import type { FitContext, Learner, Run, Settings, Setup } from "./learner.js";
import { type PosteriorName, POSTERIORS } from "./posteriors.js";
import { priorFor } from "./prior.js";
import { foldScales, withScales } from "./scales.js";
import { joinMembers, storeNetwork } from "./stored-network.js";
import { forTraining } from "./training-rows.js";

/** What a method alters in a network's fit. Its terms join the rules'. */
export type Changes = Pick<Partial<FitOptions>, "network" | "likelihood" | "groups" | "prior" | "terms"> & {
  readonly posterior?: PosteriorName;
};

/** On few rows of many columns the prior can switch the hidden layers off. A faint linear path still ranks the rows. */
const SKIP = 0.1;

export const usualNetwork = ({ hidden }: Settings): Network => mlp(hidden, { skip: SKIP });

/** A few rows need few steps. */
export const shortened = (run: Run): Run => ({ ...run, steps: Math.min(run.steps, run.mode === "final" ? 2000 : 800) });

const posteriorFor = (
  name: PosteriorName,
  { settings, steps, mode }: Run,
): Pick<FitOptions, "steps"> & { posterior: Posterior } =>
  POSTERIORS[name]({ klWeight: settings.klWeight, steps, trial: mode !== "final" });

/** The network with a curve for each column that an exact rule shapes. `labels` are those that set the fit's scale. */
export function withCurves(setup: Setup, network: Network, hidden: readonly number[], labels: Float64Array): Network {
  if (setup.curves.length === 0) return network;
  const { scale } = familyNamed(setup.family.name).bind(familySpecFor(setup, labels));
  const standardised = (slope?: number): number | undefined => (slope ? slope / scale : slope);
  const curves = setup.curves.map((curve) => ({
    ...curve,
    min: standardised(curve.min),
    max: standardised(curve.max),
  }));
  // The inner network sees no ruled column, and the chance of zero may follow one in any way.
  const free = hasSecondOutput(setup)
    ? curves.map(({ features, weights, knots }) => ({ features, weights, knots, output: 1 }))
    : [];
  return constrainedNetwork(network, constraintsFor([...curves, ...free], hidden));
}

/** Trains a network. A given one has the curves of the exact rules already, and each other rule is a term of the loss. */
export async function fitNetwork(
  data: TrainingData,
  run: Run,
  context: FitContext,
  { terms = [], posterior = context.setup.posterior, likelihood: inherited, network: given, ...changes }: Changes = {},
): Promise<Model> {
  const { setup, all, signal, checkpoints, onWarning, onProgress } = context;
  await useBackend(context.backend);
  const { settings, key, mode, member } = run;
  const { rules, conflicting } = setup;
  const soft = mode === "draft" ? [] : rules.filter(({ isExact }) => !isExact);
  const likelihood = taskOf(setup).likelihood({
    ...setup,
    noise: settings.noise,
    hasRules: soft.length > 0,
    inherited,
  });
  const network = given ?? withCurves(setup, usualNetwork(settings), settings.hidden, data.source.y as Float64Array);
  const common = { network, likelihood, signal, checkpoints, onWarning, ...changes };
  // A fit that goes on from another model has that model as its prior.
  const takesPrior = !inherited && ((network as Partial<Constrained>).inner ?? network).spec?.kind === "mlp";
  const prior = takesPrior ? await priorFor(common, run, context) : undefined;
  const isTuned = (rule: BoundRule): boolean =>
    (mode === "final" || isSoftened(rule)) && !conflicting[rules.indexOf(rule)];
  return fit(forTraining(data), {
    ...common,
    ...(prior && { prior }),
    ...posteriorFor(posterior, run),
    terms: [...termsFor(soft, [all.source, all.target, all.labelledTarget], isTuned), ...terms],
    seed: key,
    member,
    onProgress: (at) =>
      onProgress(member === undefined ? (at.member + at.step / at.steps) / at.members : at.step / at.steps),
  });
}

/** A Bayesian neural network. */
export const networkLearner: Learner = {
  title: "network",
  isNetwork: true,
  obeys: (rule) => (rule.isExact ? "by construction" : "by a loss"),
  ladder: networkLadder,
  async fit(data, run, context) {
    const [{ setup }, { settings }] = [context, run];
    // A soft rule's prior is learned on the first kernel, which scales would let the network get around.
    if (setup.rules.some(({ isExact }) => !isExact)) return storeNetwork(await fitNetwork(data, run, context), setup);
    const [plain, network] = [usualNetwork(settings), withScales(usualNetwork(settings))].map((inner) =>
      withCurves(setup, inner, settings.hidden, data.source.y),
    );
    return storeNetwork(foldScales(await fitNetwork(data, run, context, { network }), plain!), setup);
  },
  ensemble: { size: ({ posterior }, run) => posteriorFor(posterior, run).posterior.members ?? 1, join: joinMembers },
};
