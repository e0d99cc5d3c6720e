import { deriveKey, InputError, type Matrix, type MatrixLike } from "@shiftwise/core";
import { crossPredict, fitClassifier } from "../classifier/index.js";
import { checkLabels } from "../classifier/labels.js";
import { MOST_CLASSES } from "../classifier/state.js";
import { checkSamples, keyOf, pooled, type Samples } from "../samples.js";
import type { ByClassifierOptions } from "./by-classifier.js";
import { mapSamples } from "./inputs.js";

export interface Labelled {
  readonly x: MatrixLike;
  /** Classes, numbered from 0. */
  readonly y: ArrayLike<number>;
}

export interface JointError {
  /** The sum of the two errors, from 0 to 2, and never above that of the best constant. */
  readonly value: number;
  readonly errors: Samples<number>;
}

/**
 * Source-guided discrepancy (Kuroki et al., 2019), from 0 to 1, for classes 0 and 1: how far a model can disagree with
 * the best source model on the target while it agrees on the source. It is scored on held-out rows, and errs low.
 */
export function sourceGuidedDiscrepancy(
  task: { readonly source: Labelled; readonly target: { readonly x: MatrixLike } },
  options: ByClassifierOptions = {},
): number {
  const x = rowsOf(task);
  const y = labelsOf(task.source, x.source, 2, "source");
  const guide = fitClassifier({ x: x.source, y }, { ...options, classes: 2, seed: deriveKey(keyOf(options), "guide") });
  const source = likeliest(guide.probabilities(x.source));
  const target = likeliest(guide.probabilities(x.target)).map((label) => 1 - label);
  return Math.max(0, 1 - fitToBoth(x, { source, target }, options).value);
}

/**
 * The held-out errors of one classifier fitted to both domains at equal weight. It estimates the joint error λ, and errs
 * high by whatever the classifier fails to learn. A few labelled target rows give only a rough figure.
 */
export function jointError(task: Samples<Labelled>, options: ByClassifierOptions = {}): JointError {
  const x = rowsOf(task);
  const y = mapSamples(task, (domain, name) => labelsOf(domain, x[name], MOST_CLASSES, name));
  const [fitted, constant] = [fitToBoth(x, y, options), bestConstant(y)];
  return fitted.value <= constant.value ? fitted : constant;
}

/** Always naming one class is a classifier too, and held-out errors can be worse than its. */
function bestConstant(y: Samples<Int32Array>): JointError {
  const constants = [...new Set([...y.source, ...y.target])].map((named) => {
    const errors = mapSamples(y, (labels) => labels.filter((label) => label !== named).length / labels.length);
    return { value: errors.source + errors.target, errors };
  });
  return constants.reduce((best, each) => (each.value < best.value ? each : best));
}

function rowsOf(task: Samples<{ readonly x: MatrixLike }>): Samples<Matrix> {
  const x = mapSamples(task ?? {}, (domain, name) => {
    if (domain?.x !== undefined) return domain.x;
    throw new InputError("BAD_OPTION", `${name}.x is missing. Pass { source: { x, y }, target: { x } }.`);
  });
  return checkSamples(x);
}

function labelsOf({ y }: Labelled, { rows }: Matrix, classes: number, name: string): Int32Array {
  if (y !== undefined) return checkLabels(y, rows, classes, `${name}.y`);
  throw new InputError("BAD_OPTION", `${name}.y is missing. Give a class for each row: without them this is unknown.`);
}

function likeliest({ rows, cols, data }: Matrix): Int32Array {
  return new Int32Array(rows).map((_, row) => {
    const chances = data.subarray(row * cols, (row + 1) * cols);
    return chances.indexOf(Math.max(...chances));
  });
}

function fitToBoth(x: Samples<Matrix>, labels: Samples<Int32Array>, options: ByClassifierOptions): JointError {
  const [n, m] = [x.source.rows, x.target.rows];
  const y = Int32Array.from([...labels.source, ...labels.target]);
  const weights = new Float64Array(n + m).fill(1 / n).fill(1 / m, n);
  const wrong = likeliest(crossPredict({ x: pooled(x), y, weights }, options)).map((label, row) =>
    Number(label !== y[row]),
  );
  const share = (part: Int32Array): number => part.reduce((count, flag) => count + flag, 0) / part.length;
  const errors = { source: share(wrong.subarray(0, n)), target: share(wrong.subarray(n)) };
  return { value: errors.source + errors.target, errors };
}
