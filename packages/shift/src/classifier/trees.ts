import type { Matrix } from "@shiftwise/core";
import { binColumns, binProduct, extendRow, findProducts, type Product } from "./bins.js";
import {
  baseScores,
  type Candidate,
  clearlyBetter,
  type Examples,
  logLoss,
  repeated,
  softmax,
  type Split,
} from "./examples.js";
import { leafOf, type Tree, treeGrower } from "./grow-tree.js";

export type TreesState = {
  readonly kind: "trees";
  /** One score per output, before any tree. */
  readonly base: readonly number[];
  readonly products: readonly Product[];
  /** The outputs take turns. */
  readonly trees: readonly Tree[];
};

const MOST_ROUNDS = 150;
/** Boosting stops when this many rounds have lowered the held-out loss by less than `LEAST_GAIN`. */
const PATIENCE = 8;
const LEAST_GAIN = 5e-4;
/** With more rows than this, a second fit that takes in the held-out ones gains too little. */
const MOST_REFIT_ROWS = 4000;

export function treeScores(
  { base, products, trees }: TreesState,
  x: Matrix,
  scores = repeated(base, x.rows),
): Float64Array {
  const [cells, outputs] = [new Float64Array(x.cols + products.length), base.length];
  for (let row = 0; row < x.rows && trees.length > 0; row++) {
    extendRow(x, row, products, cells);
    for (let at = 0; at < trees.length; at++) scores[row * outputs + (at % outputs)]! += leafOf(trees[at]!, cells);
  }
  return scores;
}

/** Each call of `round` gives one more tree for each output. */
function booster(
  examples: Examples,
  base: readonly number[],
  known?: readonly Product[],
): { products: readonly Product[]; round: () => Tree[] } {
  const { x, y, weights, classes } = examples;
  const columns = binColumns(x);
  const products = known ?? findProducts(examples, columns);
  const { slopes, curvatures, grow } = treeGrower([...columns, ...products.map((one) => binProduct(x, one))], x.rows);
  const [scores, chances] = [repeated(base, x.rows), new Float64Array(x.rows * classes)];
  function round(): Tree[] {
    softmax(scores, classes, chances);
    return base.map((_, output) => {
      const label = classes - base.length + output;
      for (let row = 0; row < x.rows; row++) {
        const chance = chances[row * classes + label]!;
        slopes[row] = weights[row]! * (chance - (y[row] === label ? 1 : 0));
        curvatures[row] = weights[row]! * chance * (1 - chance);
      }
      return grow(scores, output, base.length);
    });
  }
  return { products, round };
}

/** Histogram gradient boosting. It keeps no tree unless the held-out rows clearly favour some. */
export function treesCandidate({ all, fit, heldOut }: Split): Candidate<TreesState> & { readonly learned: boolean } {
  const base = baseScores(all);
  const { products, round } = booster(fit, base);
  const state = (trees: readonly Tree[]): TreesState => ({ kind: "trees", base, products, trees });
  const scores = repeated(base, heldOut.x.rows);
  const baseRate = softmax(scores, all.classes);
  let best = { rounds: 0, chances: baseRate, loss: logLoss(baseRate, heldOut) };
  const [rounds, lowest] = [[] as Tree[][], [best.loss]];
  while (rounds.length < MOST_ROUNDS && (lowest.at(-1 - PATIENCE) ?? Infinity) - best.loss > LEAST_GAIN) {
    rounds.push(round());
    const chances = softmax(treeScores(state(rounds.at(-1)!), heldOut.x, scores), all.classes);
    const loss = logLoss(chances, heldOut);
    if (loss < best.loss) best = { rounds: rounds.length, chances, loss };
    lowest.push(best.loss);
  }
  const learned = clearlyBetter(best.chances, baseRate, heldOut);
  return {
    learned,
    heldOut: learned ? best.chances : baseRate,
    finish() {
      if (!learned) return state([]);
      if (all.x.rows > MOST_REFIT_ROWS) return state(rounds.slice(0, best.rounds).flat());
      return state(Array.from({ length: best.rounds }, booster(all, base, products).round).flat());
    },
  };
}
