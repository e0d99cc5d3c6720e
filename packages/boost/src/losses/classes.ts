import { InputError } from "@shiftwise/core";
import type { Loss } from "./loss.js";
import { exp, log } from "./portable.js";

/** A class that no row has starts as if it had this many. */
const UNSEEN = 0.01;

function logShares(y: Float64Array, weights: Float64Array, classes: number): number[] {
  const mass = new Float64Array(classes);
  y.forEach((label, row) => (mass[label]! += weights[row]!));
  return Array.from(mass, (own) => log(Math.max(UNSEEN, own) / y.length));
}

const logistic: Loss = {
  outputs: 1,
  start(y, weights) {
    const [first, second] = logShares(y, weights, 2);
    return [second! - first!];
  },
  derive(scores, y, slopes, curvatures) {
    for (let row = 0; row < y.length; row++) {
      const chance = 1 / (1 + exp(-scores[row]!));
      slopes[row] = chance - y[row]!;
      curvatures[row] = chance * (1 - chance);
    }
  },
  value: (scores, y, row) => log(1 + exp(y[row] === 1 ? -scores[row]! : scores[row]!)),
  means: (scores) => [1 / (1 + exp(scores[0]!)), 1 / (1 + exp(-scores[0]!))],
};

function softmax(classes: number): Loss {
  const chances = new Float64Array(classes);
  function chancesAt(scores: ArrayLike<number>, start: number): Float64Array {
    let [top, sum] = [-Infinity, 0];
    for (let at = 0; at < classes; at++) top = Math.max(top, scores[start + at]!);
    for (let at = 0; at < classes; at++) sum += chances[at] = exp(scores[start + at]! - top);
    for (let at = 0; at < classes; at++) chances[at]! /= sum;
    return chances;
  }
  return {
    outputs: classes,
    start: (y, weights) => logShares(y, weights, classes),
    derive(scores, y, slopes, curvatures) {
      for (let row = 0; row < y.length; row++) {
        chancesAt(scores, row * classes);
        for (let at = 0; at < classes; at++) {
          slopes[at * y.length + row] = chances[at]! - (y[row] === at ? 1 : 0);
          curvatures[at * y.length + row] = chances[at]! * (1 - chances[at]!);
        }
      }
    },
    value: (scores, y, row) => -log(chancesAt(scores, row * classes)[y[row]!]!),
    means: (scores) => Array.from(chancesAt(scores, 0)),
  };
}

/** For classes, numbered from 0. Two need only one score: the second's log-odds. */
export function logLoss(classes = 2): Loss {
  if (!Number.isInteger(classes) || classes < 2)
    throw new InputError("BAD_OPTION", `classes is ${classes}. Give a whole number, 2 or more.`);
  return {
    ...(classes === 2 ? logistic : softmax(classes)),
    support: {
      words: `a whole number from 0 to ${classes - 1}`,
      has: (label) => Number.isInteger(label) && label >= 0 && label < classes,
    },
    mostStep: 4,
  };
}
