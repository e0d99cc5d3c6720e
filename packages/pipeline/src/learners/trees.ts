import { type FittedTrees, fitTrees, type Forest, growTrees, tweedie } from "@shiftwise/boost";
import { createPauses, deriveKey, type HostTensor, type Matrix, takeRows } from "@shiftwise/core";
import { mean, upTo } from "@shiftwise/core/statistics";
import { allowsFlat, isOnlyMonotone, kindOf, treeColumnsOf, type TreesDescription } from "@shiftwise/model/parts";
import { dealt } from "../data/folds.js";
import { familySpecFor } from "./family-spec.js";
import type { FitContext, Learner, Run, Settings } from "./learner.js";
import { tailsOf } from "./tails.js";
import { treeInputs } from "./tree-columns.js";
import { type TreeLabels, treeLabels } from "./tree-labels.js";
import { paceOf } from "./tree-pace.js";

const TREES = {
  usual: { leastRows: 4, ridge: 1 },
  /** Deep trees are seldom worse, so very small ones must show their gain. They do on a wide table, or a smooth and noisy one. */
  ladder: [
    { leaves: 128, columnShare: 0.8 },
    { leaves: 4, columnShare: 1 },
  ],
  /** Smaller trees that see half of the columns each carry over better. */
  underShift: { leaves: 32, columnShare: 0.5 },
  /** A class has trees of its own, so more classes than this would cost too much. */
  mostClasses: 100,
};

const NOISE_TREES = { leaves: 8, leastRows: 20, rate: 0.1, rounds: 200 };
/** In standard deviations of the label, as for a network. */
const LEAST_NOISE = 1e-3;
const PROGRESS_NOTES = 50;

/** Lets timers, signals and messages through as the trees grow. */
async function grown(
  growing: ReturnType<typeof growTrees>,
  rounds: number,
  { signal, onProgress }: FitContext,
): Promise<FittedTrees> {
  for (const pauses = createPauses(); ;) {
    const { done, value } = growing.next();
    if (done) return value;
    if (value % Math.ceil(rounds / PROGRESS_NOTES) === 0) onProgress(value / rounds);
    if (pauses.isDue()) await pauses.take();
    signal?.throwIfAborted();
  }
}

/** From the rows that members held out. Under a link it is a share of the mean. Calibration sets its level anew. */
function noiseOf(
  { heldOut: { rows, scores } }: FittedTrees,
  x: Matrix,
  { y, loss, link }: TreeLabels,
  { settings, key }: Run,
  categories: readonly number[],
): { noise: number; forest?: Forest } {
  const squares = scores.data.map((score, at) => {
    const [own] = loss.means([score]) as [number];
    return ((y[rows[at]!]! - own) / (link ? own : 1)) ** 2;
  });
  const noise = rows.length > 0 ? Math.max(LEAST_NOISE, Math.sqrt(mean(squares))) : 1;
  if (settings.noise === "constant" || rows.length === 0) return { noise };
  const relative = { x: takeRows(x, rows), y: squares.map((square) => (square + LEAST_NOISE ** 2) / noise ** 2) };
  const options = {
    ...NOISE_TREES,
    members: 2,
    holdOut: 0.25,
    loss: tweedie(2),
    categories,
    seed: deriveKey(key, "noise"),
  };
  return { noise, forest: fitTrees(relative, options).forest };
}

function stored(
  name: string,
  { splits, values, ...rest }: Forest,
): [Record<string, HostTensor>, TreesDescription["forest"]] {
  const shape = [splits.length];
  return [{ [`${name}/splits`]: { shape, data: splits }, [`${name}/values`]: { shape, data: values } }, rest];
}

/** Bagged, boosted, symmetric trees with straight tails. */
export const treesLearner: Learner = {
  title: "forest of boosted trees",
  obeys(rule) {
    const shape = kindOf(rule).shape?.(rule);
    if (!rule.isExact || (shape && !allowsFlat(shape))) return undefined;
    return !shape || isOnlyMonotone(shape) ? "by construction" : "without its column";
  },
  suits: ({ classes }) => classes <= TREES.mostClasses,
  ladder: (_, { isShifted, passed = [] } = {}) =>
    (isShifted ? [TREES.underShift] : TREES.ladder).map((size): Settings => ({
      hidden: [],
      klWeight: 0,
      noise: "constant",
      trees: { ...size, unread: passed },
    })),
  async fit({ source, features }, run, context) {
    const { setup } = context;
    const { unread, ...size } = run.settings.trees!;
    const family = familySpecFor(setup, source.y);
    const { columns, categories, monotone } = treeInputs(features, setup.curves, setup.classes || 1, unread);
    const [x, labels] = [treeColumnsOf(columns, source.x), treeLabels(source, setup, family)];
    const { y, weights, loss, link } = labels;
    const { folds: count, ...pace } = paceOf(x, loss.outputs, run, setup.effort);
    const folds = dealt(x.rows, count, deriveKey(run.key, "folds"), source.groups);
    const options = { ...TREES.usual, ...size, ...pace, loss, categories, monotone, seed: run.key };
    const fitted = await grown(growTrees({ x, y, weights, folds }, options), pace.rounds, context);

    const amounts = upTo(columns.length).filter((at) => features[columns[at]!.features[0]!]!.role === "value");
    const { noise, forest: ofNoise } =
      setup.classes > 0 ? { noise: undefined } : noiseOf(fitted, x, labels, run, categories);
    const [tensors, forest] = stored("forest", fitted.forest);
    const [noiseTensors, noiseForest] = ofNoise ? stored("noiseForest", ofNoise) : [];
    const description: TreesDescription = {
      ...{ inputs: features.length, columns, forest },
      ...{ tails: tailsOf(fitted.forest, x, amounts), noise, noiseForest, isBinary: setup.classes === 2 },
    };
    const contents = { tensors: { ...tensors, ...noiseTensors }, metadata: { trees: JSON.stringify(description) } };
    return { family, members: [{ kind: "trees", weight: 1, contents, ...(link && { link }) }] };
  },
};
