import type { Matrix } from "@shiftwise/core";

/** `[rows, classes]` logits to probabilities. */
export function softmaxRows({ rows, cols, data: logits }: Matrix): Matrix<Float64Array> {
  const data = new Float64Array(rows * cols);
  for (let start = 0; start < data.length; start += cols) {
    let largest = -Infinity;
    let total = 0;
    for (let at = start; at < start + cols; at++) largest = Math.max(largest, logits[at]!);
    for (let at = start; at < start + cols; at++) total += data[at] = Math.exp(logits[at]! - largest);
    for (let at = start; at < start + cols; at++) data[at]! /= total;
  }
  return { rows, cols, data };
}
