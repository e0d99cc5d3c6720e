import { type Matrix, takeRows } from "@shiftwise/core";
import { sum } from "../algebra.js";

/** Checked training rows. Every class below `classes` occurred in the rows from which these were taken. */
export interface Examples {
  readonly x: Matrix;
  readonly y: Int32Array;
  readonly weights: Float64Array;
  readonly classes: number;
}

/** All the rows, and the same rows parted into those that fit a model and those that judge it. */
export interface Split {
  readonly all: Examples;
  readonly fit: Examples;
  readonly heldOut: Examples;
}

/** A model whose settings were chosen on held-out rows, and which can now be refitted to all rows. */
export interface Candidate<State> {
  /** `[heldOut.rows, classes]`. */
  readonly heldOut: Float64Array;
  finish(): State;
}

export function indicesWhere(length: number, keep: (row: number) => boolean): Int32Array {
  const kept = new Int32Array(length);
  let count = 0;
  for (let row = 0; row < length; row++) if (keep(row)) kept[count++] = row;
  return kept.subarray(0, count);
}

export function takeExamples({ x, y, weights, classes }: Examples, rows: Int32Array): Examples {
  const taken = new Float64Array(rows.length).map((_, at) => weights[rows[at]!]!);
  return { x: takeRows(x, rows), y: rows.map((row) => y[row]!), weights: taken, classes };
}

/** Scores per row. Two classes need only one: the second's log odds. */
export const outputsFor = (classes: number): number => (classes === 2 ? 1 : classes);

/** The scores that give each class its share of the weight. */
export function baseScores({ y, weights, classes }: Examples): number[] {
  const mass = new Float64Array(classes);
  y.forEach((label, row) => (mass[label]! += weights[row]!));
  const logs = Array.from(mass, (weight) => Math.log(Math.max(weight, 1e-9)));
  return classes === 2 ? [logs[1]! - logs[0]!] : logs;
}

/** `base`, once for each row. */
export function repeated(base: readonly number[], rows: number): Float64Array {
  const scores = new Float64Array(rows * base.length);
  for (let at = 0; at < scores.length; at++) scores[at] = base[at % base.length]!;
  return scores;
}

/** No class falls further than this behind the best, so that odds stay finite. */
const WIDEST_GAP = 30;

/** `[rows, outputs]` scores to `[rows, classes]` probabilities. */
export function softmax(
  scores: Float64Array,
  classes: number,
  chances: Float64Array = new Float64Array((scores.length / outputsFor(classes)) * classes),
): Float64Array {
  if (classes === 2) {
    for (let row = 0; row < scores.length; row++) {
      const odds = Math.exp(Math.max(-WIDEST_GAP, Math.min(WIDEST_GAP, scores[row]!)));
      chances[2 * row] = 1 / (1 + odds);
      chances[2 * row + 1] = odds / (1 + odds);
    }
    return chances;
  }
  for (let start = 0; start < scores.length; start += classes) {
    const end = start + classes;
    let [top, sum] = [-Infinity, 0];
    for (let at = start; at < end; at++) top = Math.max(top, scores[at]!);
    for (let at = start; at < end; at++) sum += chances[at] = Math.exp(Math.max(-WIDEST_GAP, scores[at]! - top));
    for (let at = start; at < end; at++) chances[at]! /= sum;
  }
  return chances;
}

/** The weighted mean, or 0 for no rows. */
export function logLoss(chances: Float64Array, { y, weights, classes }: Examples): number {
  let sum = 0;
  let mass = 0;
  for (let row = 0; row < y.length; row++) {
    sum -= weights[row]! * Math.log(chances[row * classes + y[row]!]!);
    mass += weights[row]!;
  }
  return mass > 0 ? sum / mass : 0;
}

/** Whether `chances` have a lower log loss than `rival` by more than the standard error of the difference. */
export function clearlyBetter(chances: Float64Array, rival: Float64Array, examples: Examples): boolean {
  const { y, weights, classes } = examples;
  const gain = logLoss(rival, examples) - logLoss(chances, examples);
  let squares = 0;
  y.forEach((label, row) => {
    const at = row * classes + label;
    squares += (weights[row]! * (Math.log(chances[at]! / rival[at]!) - gain)) ** 2;
  });
  return gain * sum(weights) > Math.sqrt(squares);
}
