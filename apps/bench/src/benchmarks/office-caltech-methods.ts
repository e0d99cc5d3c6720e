import { type Key } from "@shiftwise/core";
import {
  adam,
  categorical,
  type ClassPrediction,
  cosineDecay,
  fit,
  type FitOptions,
  mlp,
  type Model,
  type TrainingData,
} from "@shiftwise/nn";
import {
  aada,
  adapters,
  balanceLabelled,
  cosineHead,
  distill,
  fineTune,
  importance,
  mme,
} from "@shiftwise/transfer/adapt";
import { dropout } from "@shiftwise/variational";
import { TERMS } from "./domain-methods.js";
import type { Task } from "./office-caltech-tasks.js";

/** Chosen with `--validate`. Every method, pair and kind of features gets the same. */
export const RECIPE = {
  hidden: 128,
  studentHidden: 32,
  dropoutRate: 0.5,
  klWeight: 0.01,
  learningRate: 0.1,
  steps: 300,
  batchSize: 32,
  draws: 16,
};

export type Figures = Record<string, number>;

type Run = (
  name: string,
  data: TrainingData,
  options?: Partial<FitOptions<ClassPrediction>>,
) => Promise<Model<ClassPrediction>>;

/** `run` fits by the recipe, and notes in `figures` its accuracy on the target rows that have no label. */
function scorer({ scored }: Task, seed: Key, recipe: typeof RECIPE): { run: Run; figures: Figures } {
  const common = {
    network: mlp([recipe.hidden]),
    likelihood: categorical(),
    posterior: dropout({ rate: recipe.dropoutRate, klWeight: recipe.klWeight }),
    optimiser: adam({ learningRate: cosineDecay(recipe.learningRate) }),
    steps: recipe.steps,
    batchSize: recipe.batchSize,
    seed,
  };
  const figures: Figures = {};
  const run: Run = async (name, data, options) => {
    const model = await fit(data, { ...common, ...options });
    const { classes } = await model.predict(scored.x, { draws: recipe.draws });
    figures[name] = classes.filter((label, row) => label === scored.y[row]).length / classes.length;
    return model;
  };
  return { run, figures };
}

/** The methods that use no target label, with their default weights. */
export async function withoutLabels(task: Task, seed: Key, recipe = RECIPE): Promise<Figures> {
  const { run, figures } = scorer(task, seed, recipe);
  const data = { source: task.source, target: { x: task.scored.x } };
  await run("sourceOnly", { source: task.source });
  await run("importance", { source: importance(data).data.source });
  for (const [name, term] of Object.entries(TERMS)) await run(name, data, { terms: [term()] });
  return figures;
}

export async function withLabels(task: Task, seed: Key, recipe = RECIPE): Promise<Figures> {
  const { run, figures } = scorer(task, seed, recipe);
  const { source, labelled, scored } = task;
  const network = mlp([recipe.hidden]);
  const joined = balanceLabelled({ source, labelledTarget: labelled });
  const withTarget = { ...joined, target: { x: scored.x } };
  const adapted = adapters(joined, network);
  const sourceOnly = await run("sourceOnly", { source });
  await run("targetOnly", { source: labelled });
  await run("joined", joined);
  await run("joinedCosine", joined, { network: cosineHead(network) });
  await run("fineTune", { source: labelled }, fineTune(sourceOnly));
  await run("adapters", adapted.data, { network: adapted.network });
  await run("aada", withTarget, { terms: [aada()] });
  const teacher = await run("mme", withTarget, mme(network));
  await run("distill", withTarget, { network: mlp([recipe.studentHidden]), terms: [distill(teacher)] });
  // The baseline has the method's network, as in the paper. The plain network stands beside it.
  figures.mmeGain = figures.mme! - figures.joinedCosine!;
  figures.mmeGainOverPlain = figures.mme! - figures.joined!;
  return figures;
}
