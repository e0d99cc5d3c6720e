// Exact Shapley values of trees, for a row against each of some background rows (Lundberg et al., 2020).
import type { Matrix } from "@shiftwise/core";
import { groupRows } from "@shiftwise/core/statistics";
import { cellValue, type Forest, linksOf, MOST_DEPTH } from "./forest.js";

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

const ORDERS = MOST_DEPTH + 1;
/** `[before, after]`: the chance that so many players all come before one more, and so many others all after it. */
const chancesOfOrders = (): Float64Array =>
  new Float64Array(ORDERS * ORDERS).map((_, place) => {
    const [before, after] = [Math.floor(place / ORDERS), place % ORDERS];
    let chance = 1 / (before + after + 1);
    for (let at = 1; at <= after; at++) chance *= at / (before + at);
    return chance;
  });

/** The places within a row's values to which one tree adds, and what it adds. Only the first `count` are in use. */
interface Terms {
  readonly places: Int32Array;
  readonly amounts: Float64Array;
  count: number;
}

function addTerms({ places, amounts, count }: Terms, result: Float64Array, start: number): void {
  for (let at = 0; at < count; at++) result[start + places[at]!]! += amounts[at]!;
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

  // `walk` runs millions of times, so it answers in `brought`, and adds to `sums`, where returning would allocate.
  const [chances, brought] = [chancesOfOrders(), new Float64Array(2)];
  const sums = new Float64Array(background.rows * players.count);
  const terms: Terms = { places: new Int32Array(sums.length), amounts: new Float64Array(sums.length), count: 0 };

  /** Finds what the leaves below bring each player that is taken from the row, and take from each that is not. */
  function walk(node: number, row: number, other: number, ofOwn: number, ofOther: number): void {
    while (splits[node]! >= 0) {
      const player = playerAt[node]!;
      const first = answer(own, row, node);
      const second = answer(others, other, node);
      if (first === second || taken[player] !== OPEN) {
        node = children[node]! + (taken[player] === OTHER ? second : first);
        continue;
      }
      taken[player] = OWN;
      walk(children[node]! + first, row, other, ofOwn + 1, ofOther);
      const gained = brought[0]!;
      const lost = brought[1]!;
      taken[player] = OTHER;
      walk(children[node]! + second, row, other, ofOwn, ofOther + 1);
      taken[player] = OPEN;
      sums[other * players.count + player]! += (gained - brought[1]!) / members;
      brought[0]! += gained;
      brought[1]! += lost;
      return;
    }
    brought[0] = ofOwn > 0 ? values[node]! * chances[(ofOwn - 1) * ORDERS + ofOther]! : 0;
    brought[1] = ofOther > 0 ? values[node]! * chances[ofOwn * ORDERS + ofOther - 1]! : 0;
  }

  /** `asked` are the players whose columns the tree reads. */
  function findTerms(root: number, row: number, output: number, asked: readonly number[]): void {
    terms.count = 0;
    for (let other = 0; other < background.rows; other++) {
      walk(root, row, other, 0, 0);
      for (const player of asked) {
        const at = other * players.count + player;
        if (sums[at] === 0) continue;
        terms.places[terms.count] = at * outputs + output;
        terms.amounts[terms.count++] = sums[at]!;
        sums[at] = 0;
      }
    }
  }

  roots.forEach((root, tree) => {
    const questions: number[] = [];
    const isSame = (first: number, second: number): boolean =>
      splits[first] === splits[second] && values[first] === values[second];
    for (let node = root; node < (roots[tree + 1] ?? splits.length); node++)
      if (splits[node]! >= 0 && !questions.some((other) => isSame(node, other))) questions.push(node);
    const asked = [...new Set(questions.map((node) => playerAt[node]!))];
    const keys = new Float64Array(x.rows);
    for (let row = 0; row < x.rows; row++) {
      let key = questions.length > MOST_QUESTIONS ? row : 0;
      if (questions.length <= MOST_QUESTIONS) for (const node of questions) key = 2 * key + answer(own, row, node);
      keys[row] = key;
    }
    for (const rows of groupRows(keys)) {
      findTerms(root, rows[0]!, (tree % base.length) % outputs, asked);
      for (const row of rows) addTerms(terms, result, row * size);
    }
  });
  return result;
}
