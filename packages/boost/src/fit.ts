import { deriveKey, InputError, type Key, type Matrix, permutation, toKey, toMatrix } from "@shiftwise/core";
import { upTo } from "@shiftwise/core/statistics";
import { binInto, categoryCells, type FirstStep, numberCells } from "./cells.js";
import type { Cell, Forest, Nodes } from "./forest/forest.js";
import type { Loss } from "./losses/loss.js";
import { Histograms } from "./grow/histograms.js";
import { Grower } from "./grow/tree.js";
import { addRound, type Member, type Workspace } from "./member.js";
import { type CheckedRows, checkRows, type Settings, settle, type TreeOptions, type TreeRows } from "./options.js";
import { predictTrees, type TreePredictions } from "./predict.js";

export interface FittedTrees {
  readonly forest: Forest;
  /** How many were kept. */
  readonly rounds: number;
  /** The rows that some member held out, and its `[rows, outputs]` scores for them. */
  readonly heldOut: { readonly rows: Int32Array; readonly scores: Matrix<Float64Array> };
  predict(x: TreeRows["x"], offsets?: TreeRows["offsets"]): TreePredictions;
}

function startMembers(
  { y, weights, folds, offsets }: CheckedRows,
  { members, holdOut, loss }: Settings,
  key: Key,
): Member[] {
  const ranks = permutation(key, y.length);
  const size = Math.floor(holdOut * y.length);
  return upTo(members).map((place) => {
    const isHeldOut = (row: number): boolean =>
      folds ? folds[row] === place : (ranks[row]! + place * (y.length - size)) % y.length < size;
    // A member must be left some rows to learn from.
    const canHoldOut = weights.some((weight, row) => weight > 0 && !isHeldOut(row));
    const own = weights.map((weight, row) => (canHoldOut && isHeldOut(row) ? 0 : weight));
    const base = loss.start(y, own).map((score) => (offsets ? 0 : score));
    const scores = new Float64Array(y.length * base.length).map(
      (_, at) => offsets?.data[at] ?? base[at % base.length]!,
    );
    const heldOut = ranks.map((_, row) => row).filter((row) => own[row] !== weights[row]);
    return { place, weights: own, heldOut, base, scores };
  });
}

function directionsOf({ monotone, loss }: Settings, cols: number): Float64Array[] {
  return upTo(loss.outputs).map((output) => {
    const directions = new Float64Array(cols);
    for (const { column, direction, output: own = output } of monotone)
      if (own === output)
        directions[column] = direction === 0 || ![0, direction].includes(directions[column]!) ? NaN : direction;
    return directions;
  });
}

function prepare(rows: CheckedRows, settings: Settings, members: readonly Member[], key: Key): Workspace {
  const { x, y } = rows;
  const { loss, bins, leaves, categories } = settings;
  const [slopes, curvatures] = [new Float32Array(x.rows * loss.outputs), new Float32Array(x.rows * loss.outputs)];
  const firstSteps = (categories.length > 0 ? members : []).map(({ scores, weights }): FirstStep => {
    loss.derive(scores, y, slopes, curvatures);
    const weighted = (value: number, at: number): number => value * weights[at % x.rows]!;
    return { slopes: slopes.map(weighted), curvatures: curvatures.map(weighted) };
  });
  const binned = upTo(x.cols)
    .flatMap((column) =>
      categories.includes(column)
        ? categoryCells(x, column, bins, firstSteps, deriveKey(key, column))
        : numberCells(x, column, bins),
    )
    .filter(({ edges }) => edges.length > 0);
  const histograms = new Histograms(
    x.rows,
    binned.map(({ edges }) => edges.length + 1),
    Math.min(leaves, x.rows),
  );
  binned.forEach((cell, at) => binInto(histograms.rows.bins, at, binned.length, cell));
  const [cells, directions] = [binned.map(({ cell }) => cell), directionsOf(settings, x.cols)];
  return { rows, settings, binned, cells, histograms, grower: new Grower(histograms), slopes, curvatures, directions };
}

/** The trees end to end, with only the cells that they use. */
function joinTrees(trees: readonly Nodes[], all: readonly Cell[]): Pick<Forest, "cells" | "splits" | "values"> {
  const size = trees.reduce((sum, { splits }) => sum + splits.length, 0);
  const [splits, values, places] = [new Int32Array(size), new Float32Array(size), new Map<number, number>()];
  let start = 0;
  for (const tree of trees) {
    values.set(tree.values, start);
    for (const cell of tree.splits)
      splits[start++] = cell < 0 ? -1 : (places.get(cell) ?? places.set(cell, places.size).size - 1);
  }
  return { cells: [...places.keys()].map((cell) => all[cell]!), splits, values };
}

/** Apart from the fit, so that it does not keep the training rows alive. */
const predictorOf =
  (forest: Forest, loss: Loss, needsOffsets: boolean): FittedTrees["predict"] =>
  (x, offsets) => {
    if (needsOffsets && !offsets)
      throw new InputError("BAD_OPTION", "The trees were fitted with offsets. Give those of these rows too.");
    return predictTrees(forest, loss, x, offsets);
  };

/** `fitTrees`, which pauses after each round and yields its number, so that the caller can show progress or stop. */
export function* growTrees(given: TreeRows, options: TreeOptions = {}): Generator<number, FittedTrees, void> {
  const x = toMatrix(given.x, "x", { blanks: true });
  const settings = settle(options, x.cols);
  const [rows, key] = [checkRows(x, given, settings), toKey(settings.seed)];
  const members = startMembers(rows, settings, deriveKey(key, "folds"));
  const space = prepare(rows, settings, members, deriveKey(key, "categories"));
  const { loss, patience } = settings;
  const heldOut = Int32Array.from(members.flatMap((member) => [...member.heldOut]));

  // The members share one number of rounds, since all their held-out rows together choose it more steadily.
  const scores = new Float64Array(heldOut.length * loss.outputs);
  let best = { rounds: 0, loss: Infinity };
  function judge(rounds: number): void {
    let sum = 0;
    for (const member of members)
      for (const row of member.heldOut) sum += rows.weights[row]! * loss.value(member.scores, rows.y, row);
    if (heldOut.length > 0 && !(sum < best.loss)) return;
    best = { rounds, loss: sum };
    let at = 0;
    for (const member of members)
      for (const row of member.heldOut)
        for (let output = 0; output < loss.outputs; output++)
          scores[at++] = member.scores[row * loss.outputs + output]!;
  }
  judge(0);
  const rounds: Nodes[][] = [];
  while (rounds.length < Math.min(settings.rounds, best.rounds + patience)) {
    rounds.push(members.flatMap((member) => addRound(space, member, deriveKey(key, rounds.length, member.place))));
    judge(rounds.length);
    yield rounds.length;
  }
  const forest = {
    ...{ cols: x.cols, members: members.length, outputs: loss.outputs, base: members.flatMap(({ base }) => base) },
    ...joinTrees(rounds.slice(0, best.rounds).flat(), space.cells),
  };
  return {
    forest,
    rounds: best.rounds,
    heldOut: { rows: heldOut, scores: { rows: heldOut.length, cols: loss.outputs, data: scores } },
    predict: predictorOf(forest, loss, rows.offsets !== undefined),
  };
}

/** Histogram gradient boosting. The same rows, options and seed give the same bits on every machine. */
export function fitTrees(rows: TreeRows, options: TreeOptions = {}): FittedTrees {
  const growing = growTrees(rows, options);
  for (;;) {
    const { done, value } = growing.next();
    if (done) return value;
  }
}
