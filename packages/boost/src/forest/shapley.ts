// Exact Shapley values of trees, for a row against each of some background rows (Lundberg et al., 2020).
import type { Matrix } from "@shiftwise/core";
import { cellValue, type Forest, linksOf } from "./forest.js";

/** Several columns may play as one. */
export interface Players {
  readonly count: number;
  /** For each of the forest's columns. */
  readonly ofColumn: readonly number[];
}

/** Rows that answer all of a tree's questions alike share their values, if it has no more questions than this. */
const MOST_QUESTIONS = 30;
/** Whose value a path has taken for a player. */
const [OPEN, OWN, OTHER] = [0, 1, 2];

/** `[rows, cells]`, rounded as the scorer rounds them. */
const cellsOf = ({ cells }: Forest, { rows, cols, data }: Matrix): Float32Array =>
  new Float32Array(rows * cells.length).map((_, at) => {
    const cell = cells[at % cells.length]!;
    return cellValue(cell, data[Math.floor(at / cells.length) * cols + cell.column]!);
  });

/** The chance that so many players all come before one more, and so many others all after it. */
function chanceOfOrder(before: number, after: number): number {
  let chance = 1 / (before + after + 1);
  for (let at = 1; at <= after; at++) chance *= at / (before + at);
  return chance;
}

/** `[rows, background rows, players, outputs]`, for the members' mean. Over the players they add up to a row's score less the other's. */
export function shapleyValues(forest: Forest, x: Matrix, background: Matrix, players: Players): Float64Array {
  const { members, outputs, cells, base, splits, values } = forest;
  const { roots, children } = linksOf(forest);
  const [own, others] = [cellsOf(forest, x), cellsOf(forest, background)];
  const size = background.rows * players.count * outputs;
  const result = new Float64Array(x.rows * size);
  const taken = new Uint8Array(players.count);
  const playerAt = Int32Array.from(splits, (cell) => (cell < 0 ? -1 : players.ofColumn[cells[cell]!.column]!));
  const answer = (all: Float32Array, row: number, node: number): number =>
    +(all[row * cells.length + splits[node]!]! > values[node]!);

  /** The places within a row's values to which one tree adds, and what it adds. */
  function termsOf(root: number, row: number, output: number): [number[], number[]] {
    const [places, amounts] = [[] as number[], [] as number[]];
    /** Gives what the leaves below bring each player that is taken from the row, and take from each that is not. */
    function walk(node: number, other: number, ofOwn: number, ofOther: number): [number, number] {
      while (splits[node]! >= 0) {
        const [player, first, second] = [playerAt[node]!, answer(own, row, node), answer(others, other, node)];
        if (first === second || taken[player] !== OPEN) {
          node = children[node]! + (taken[player] === OTHER ? second : first);
          continue;
        }
        taken[player] = OWN;
        const left = walk(children[node]! + first, other, ofOwn + 1, ofOther);
        taken[player] = OTHER;
        const right = walk(children[node]! + second, other, ofOwn, ofOther + 1);
        taken[player] = OPEN;
        places.push((other * players.count + player) * outputs + output);
        amounts.push((left[0] - right[1]) / members);
        return [left[0] + right[0], left[1] + right[1]];
      }
      return [
        ofOwn && values[node]! * chanceOfOrder(ofOwn - 1, ofOther),
        ofOther && values[node]! * chanceOfOrder(ofOwn, ofOther - 1),
      ];
    }
    for (let other = 0; other < background.rows; other++) walk(root, other, 0, 0);
    // A symmetric tree meets one player in many nodes.
    const sums = new Map<number, number>();
    places.forEach((place, at) => sums.set(place, (sums.get(place) ?? 0) + amounts[at]!));
    return [[...sums.keys()], [...sums.values()]];
  }

  roots.forEach((root, tree) => {
    const asked = new Map<string, number>();
    for (let node = root; node < (roots[tree + 1] ?? splits.length); node++)
      if (splits[node]! >= 0) asked.set(`${splits[node]} ${values[node]}`, node);
    const [questions, known] = [[...asked.values()], new Map<number, [number[], number[]]>()];
    for (let row = 0; row < x.rows; row++) {
      const key =
        questions.length > MOST_QUESTIONS
          ? row
          : questions.reduce((bits, node) => 2 * bits + answer(own, row, node), 0);
      if (!known.has(key)) known.set(key, termsOf(root, row, (tree % base.length) % outputs));
      const [places, amounts] = known.get(key)!;
      for (let at = 0; at < places.length; at++) result[row * size + places[at]!]! += amounts[at]!;
    }
  });
  return result;
}
