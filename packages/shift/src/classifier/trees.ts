import { type FittedTrees, fitTrees, logLoss, type TreeOptions } from "@shiftwise/boost";
import { linksOf } from "@shiftwise/boost/forest";
import type { Matrix } from "@shiftwise/core";
import { joined } from "@shiftwise/core/statistics";
import { binColumns, type Binned, binProduct, extendRow, findProducts, type Product } from "./bins.js";
import { baseScores, type Candidate, clearlyBetter, repeated, softmax, type Split } from "./examples.js";

/**
 * Three numbers per node, root first: a column, a threshold, and the place of the child for larger cells. The other
 * child comes next. A leaf has column −1, and its score in place of the threshold.
 */
type Tree = readonly number[];

export type TreesState = {
  readonly kind: "trees";
  /** One score per output, before any tree. */
  readonly base: readonly number[];
  readonly products: readonly Product[];
  /** The outputs take turns. */
  readonly trees: readonly Tree[];
};

/** Small and quick, since a diagnosis fits many. */
const SETTINGS: TreeOptions = {
  members: 1,
  symmetric: false,
  depth: 3,
  leaves: 8,
  rate: 0.25,
  ridge: 3,
  leastRows: 4,
  rowShare: 1,
  rounds: 150,
  patience: 8,
};
/** With more rows than this, a second fit that takes in the held-out ones gains too little. */
const MOST_REFIT_ROWS = 4000;

function leafOf(tree: Tree, cells: Float64Array): number {
  let at = 0;
  while (tree[at]! >= 0) at = cells[tree[at]!]! > tree[at + 1]! ? tree[at + 2]! : at + 3;
  return tree[at + 1]!;
}

export function treeScores({ base, products, trees }: TreesState, x: Matrix): Float64Array {
  const [cells, outputs, scores] = [new Float64Array(x.cols + products.length), base.length, repeated(base, x.rows)];
  for (let row = 0; row < x.rows && trees.length > 0; row++) {
    extendRow(x, row, products, cells);
    for (let at = 0; at < trees.length; at++) scores[row * outputs + (at % outputs)]! += leafOf(trees[at]!, cells);
  }
  return scores;
}

/** The trees were grown on the columns' bins. The state has the bins' edges in their place, which keep all of float64. */
function stateOf({ forest }: FittedTrees, columns: readonly Binned[], products: readonly Product[]): TreesState {
  const { splits, values, cells, base } = forest;
  const { roots, children } = linksOf(forest);
  function write(node: number, tree: number[]): number[] {
    const column = cells[splits[node]!]?.column ?? -1;
    const link =
      tree.push(column, (column < 0 ? values[node]! : columns[column]!.edges[Math.floor(values[node]!)]!) + 0, 0) - 1;
    if (column < 0) return tree;
    tree[link] = write(children[node]!, tree).length;
    return write(children[node]! + 1, tree);
  }
  return { kind: "trees", base, products, trees: roots.map((root) => write(root, [])) };
}

/** Gradient boosting. It keeps no tree unless the held-out rows clearly favour some. */
export function treesCandidate({ all, fit, heldOut }: Split): Candidate<TreesState> & { readonly learned: boolean } {
  const x = { ...all.x, data: joined([fit.x.data, heldOut.x.data]) };
  const plain = binColumns(x);
  const products = findProducts(fit, plain);
  const columns = [...plain, ...products.map((product) => binProduct(x, product))];
  const data = new Float32Array(x.rows * columns.length);
  columns.forEach(({ bins }, col) => bins.forEach((bin, row) => (data[row * columns.length + col] = bin)));
  const rows = {
    x: { rows: x.rows, cols: columns.length, data },
    y: joined([fit.y, heldOut.y]),
    weights: joined([fit.weights, heldOut.weights]),
  };
  const options = { ...SETTINGS, loss: logLoss(all.classes) };
  const trial = fitTrees({ ...rows, folds: rows.y.map((_, row) => (row < fit.y.length ? -1 : 0)) }, options);

  const base = baseScores(all);
  const [baseRate, chances] = [repeated(base, heldOut.x.rows), trial.heldOut.scores.data].map((scores) =>
    softmax(scores, all.classes),
  );
  const learned = trial.rounds > 0 && clearlyBetter(chances!, baseRate!, heldOut);
  return {
    learned,
    heldOut: learned ? chances! : baseRate!,
    finish() {
      if (!learned) return { kind: "trees", base, products, trees: [] };
      const final = x.rows > MOST_REFIT_ROWS ? trial : fitTrees(rows, { ...options, holdOut: 0, rounds: trial.rounds });
      return stateOf(final, columns, products);
    },
  };
}
