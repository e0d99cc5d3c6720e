import { checkOption, type Matrix, type MatrixLike, rowOf } from "@shiftwise/core";
import { bestFactor } from "./minimise.js";
import { likeliest, toLabelled, toProbabilities } from "./probabilities.js";

const TEMPERATURE_LIMIT = 100;

/**
 * The temperature, from 0.01 to 100, that gives held-out rows their least log loss (Guo et al., 2017). Above 1, the model
 * was too sure. Each label gives `1 / (rows + 2)` of its weight to its likeliest rival, after Platt (1999), so a few
 * rows that are all right do not push the model to certainty.
 */
export function fitTemperature(probabilities: MatrixLike, labels: ArrayLike<number>): number {
  const checked = toLabelled(probabilities, labels);
  const { rows, cols } = checked.probabilities;
  const logits = logitsOf(checked.probabilities);
  const smoothing = 1 / (rows + 2);
  // The loss is the sum over rows of logsumexp(logits / T) - (the target's mean logit) / T.
  let targetLogits = 0;
  checked.labels.forEach((label, row) => {
    const own = rowOf(logits, row);
    // No temperature moves a probability of 0, so such a row says nothing.
    if (own[label] === -Infinity) {
      own.fill(-Infinity)[label] = 0;
      return;
    }
    const rival = own.reduce((most, logit, at) => (at === label ? most : Math.max(most, logit)), -Infinity);
    targetLogits += rival === -Infinity ? 0 : (1 - smoothing) * own[label]! + smoothing * rival;
  });
  return bestFactor((temperature) => {
    let loss = -targetLogits / temperature;
    for (let start = 0; start < rows * cols; start += cols) {
      let total = 0;
      for (let at = start; at < start + cols; at++) total += Math.exp(logits.data[at]! / temperature);
      loss += Math.log(total);
    }
    return loss;
  }, TEMPERATURE_LIMIT);
}

/** `softmax(log(probabilities) / temperature)`, `[rows, classes]`. The classes keep their order. */
export function applyTemperature(probabilities: MatrixLike, temperature: number): Matrix<Float64Array> {
  checkOption("temperature", temperature, "positive");
  const result = logitsOf(toProbabilities(probabilities, "probabilities"));
  for (let row = 0; row < result.rows; row++) {
    const own = rowOf(result, row);
    let total = 0;
    for (let at = 0; at < own.length; at++) total += own[at] = Math.exp(own[at]! / temperature);
    for (let at = 0; at < own.length; at++) own[at]! /= total;
  }
  return result;
}

/** Logarithms, shifted so that each row's greatest is 0 and no exponential overflows. */
function logitsOf(probabilities: Matrix<Float64Array>): Matrix<Float64Array> {
  const logits = { ...probabilities, data: probabilities.data.map(Math.log) };
  for (let row = 0; row < logits.rows; row++) {
    const own = rowOf(logits, row);
    const greatest = own[likeliest(own)]!;
    for (let at = 0; at < own.length; at++) own[at]! -= greatest;
  }
  return logits;
}
