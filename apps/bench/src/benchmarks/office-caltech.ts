import { createKey, deriveKey, type Key } from "@shiftwise/core";
import { loadOfficeCaltech, type OfficeCaltechDomain } from "@shiftwise/datasets/node";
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
import { aada, adapters, balanceLabelled, cosineHead, distill, fineTune, mme } from "@shiftwise/transfer/adapt";
import { dropout } from "@shiftwise/variational";
import type { Benchmark, Result, Settings } from "../benchmark.js";
import { type OverSeeds, overSeeds } from "../seeds.js";
import { mean } from "../statistics.js";
import { allPairs, drawTask, type Pair, prepare, standInPair, type Task } from "./office-caltech-tasks.js";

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
const QUICK_STEPS = 60;

type Figures = Record<string, number>;

/** Each method's accuracy on the target rows that have no label. */
export async function runMethods({ source, labelled, scored }: Task, seed: Key, recipe = RECIPE): Promise<Figures> {
  const network = mlp([recipe.hidden]);
  const common = {
    network,
    likelihood: categorical(),
    posterior: dropout({ rate: recipe.dropoutRate, klWeight: recipe.klWeight }),
    optimiser: adam({ learningRate: cosineDecay(recipe.learningRate) }),
    steps: recipe.steps,
    batchSize: recipe.batchSize,
    seed,
  };
  const figures: Figures = {};
  async function run(
    name: string,
    data: TrainingData,
    options?: Partial<FitOptions<ClassPrediction>>,
  ): Promise<Model<ClassPrediction>> {
    const model = await fit(data, { ...common, ...options });
    const { classes } = await model.predict(scored.x, { draws: recipe.draws });
    figures[name] = classes.filter((label, row) => label === scored.y[row]).length / classes.length;
    return model;
  }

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

interface Summary extends OverSeeds<string> {
  /** Means over the seeds. */
  readonly pairs: Readonly<Record<string, Figures>>;
}

const meanOf = (runs: readonly Figures[]): Figures =>
  Object.fromEntries(Object.keys(runs[0]!).map((name) => [name, mean(runs.map((figures) => figures[name]!))]));

/** A seed draws the labelled rows and the starting weights. The spread is that of the mean over pairs. */
export async function runDomains(
  domains: readonly OfficeCaltechDomain[],
  { quick, validate, seeds = quick ? 1 : 3, log }: Settings,
  recipe = quick ? { ...RECIPE, steps: QUICK_STEPS } : RECIPE,
): Promise<Summary> {
  const all: Pair[] = validate ? domains.map((domain) => standInPair(domain, createKey(0))) : allPairs(domains);
  const pairs = quick ? all.slice(-1) : all;
  const runs = pairs.map((): Figures[] => []);
  const overall = await overSeeds(seeds, async (seed) => {
    for (const [at, pair] of pairs.entries()) {
      const key = deriveKey(createKey(seed), pair.name);
      const figures = await runMethods(
        drawTask(prepare(pair), deriveKey(key, "labels")),
        deriveKey(key, "fit"),
        recipe,
      );
      runs[at]!.push(figures);
      log(`${pair.name}, seed ${seed}: joined ${figures.joined!.toFixed(3)}, mme ${figures.mme!.toFixed(3)}`);
    }
    return meanOf(runs.map((own) => own.at(-1)!));
  });
  return { ...overall, pairs: Object.fromEntries(pairs.map(({ name }, at) => [name, meanOf(runs[at]!)])) };
}

async function run(settings: Settings): Promise<Result> {
  const domains = { surf: await loadOfficeCaltech("surf"), googlenet: await loadOfficeCaltech("googlenet") };
  const surf = await runDomains(domains.surf, settings);
  const googlenet = await runDomains(domains.googlenet, settings);
  return {
    metrics: { ...surf.mean, googlenetJoined: googlenet.mean.joined!, googlenetMme: googlenet.mean.mme! },
    scoredOn: settings.validate ? "validation" : "test",
    surf,
    googlenet,
    recipe: RECIPE,
  };
}

export const officeCaltech: Benchmark = {
  name: "office-caltech",
  summary: "What 3 labelled target images per class are worth to each method, between the domains of Office-Caltech10",
  run,
};
