import type { Matrix } from "@shiftwise/core";
import { fitScaling, standardise } from "../scaling.js";
import {
  baseScores,
  type Candidate,
  type Examples,
  logLoss,
  outputsFor,
  softmax,
  type Split,
  total,
} from "./examples.js";
import { minimise, type Objective } from "./minimise.js";

export type LinearState = {
  readonly kind: "linear";
  readonly centre: readonly number[];
  /** `[outputs, cols + 1]`: slopes in the columns' own units, then the score at the centre. */
  readonly coefficients: readonly number[];
};

/** Penalties on the mean log loss, tried in turn until the held-out loss has clearly turned upward. */
const RIDGES = [10, 1, 0.1, 0.01, 1e-3, 1e-4, 1e-5];
const TURNED = 0.005;

function scoresOf({ rows, cols, data }: Matrix, coefficients: Float64Array, centre: Float64Array): Float64Array {
  const outputs = coefficients.length / (cols + 1);
  const scores = new Float64Array(rows * outputs);
  for (let row = 0; row < rows; row++)
    for (let output = 0; output < outputs; output++) {
      const [cell, slope] = [row * cols, output * (cols + 1)];
      let sum = coefficients[slope + cols]!;
      for (let col = 0; col < cols; col++) sum += (data[cell + col]! - centre[col]!) * coefficients[slope + col]!;
      scores[row * outputs + output] = sum;
    }
  return scores;
}

export function linearScores({ coefficients, centre }: LinearState, x: Matrix): Float64Array {
  return scoresOf(x, Float64Array.from(coefficients), Float64Array.from(centre));
}

function penalisedLoss(examples: Examples, ridge: number): Objective {
  const { x, y, weights, classes } = examples;
  const { rows, cols, data } = x;
  const [outputs, mass, origin] = [outputsFor(classes), total(weights), new Float64Array(cols)];
  const chances = new Float64Array(rows * classes);
  return (coefficients, gradient) => {
    softmax(scoresOf(x, coefficients, origin), classes, chances);
    gradient.fill(0);
    for (let row = 0; row < rows; row++)
      for (let output = 0; output < outputs; output++) {
        const label = classes - outputs + output;
        const pull = ((chances[row * classes + label]! - (y[row] === label ? 1 : 0)) * weights[row]!) / mass;
        const [cell, slope] = [row * cols, output * (cols + 1)];
        for (let col = 0; col < cols; col++) gradient[slope + col]! += pull * data[cell + col]!;
        gradient[slope + cols]! += pull;
      }
    let penalty = 0;
    for (let at = 0; at < coefficients.length; at++) {
      if (at % (cols + 1) === cols) continue;
      penalty += (ridge / 2) * coefficients[at]! ** 2;
      gradient[at]! += ridge * coefficients[at]!;
    }
    return logLoss(chances, examples) + penalty;
  };
}

/** Ridge logistic regression on standardised columns. */
export function linearCandidate(split: Split): Candidate<LinearState> {
  const { cols } = split.all.x;
  const scaling = fitScaling(split.all.x);
  const scaled = (examples: Examples): Examples => ({ ...examples, x: standardise(examples.x, scaling) });
  const [fit, heldOut] = [scaled(split.fit), scaled(split.heldOut)];
  let coefficients: Float64Array = new Float64Array(outputsFor(fit.classes) * (cols + 1));
  baseScores(split.all).forEach((score, output) => (coefficients[output * (cols + 1) + cols] = score));
  let best = { loss: Infinity, ridge: 0, coefficients, chances: coefficients };
  for (const ridge of RIDGES) {
    const previous = coefficients;
    coefficients = minimise(penalisedLoss(fit, ridge), previous, 3e-4, 40);
    const chances = softmax(scoresOf(heldOut.x, coefficients, new Float64Array(cols)), fit.classes);
    const loss = logLoss(chances, heldOut);
    if (loss < best.loss) best = { loss, ridge, coefficients, chances };
    if (loss > best.loss + TURNED || (coefficients === previous && ridge < 0.01)) break;
  }
  return {
    heldOut: best.chances,
    finish() {
      const final = minimise(penalisedLoss(scaled(split.all), best.ridge), best.coefficients, 3e-5, 60);
      const unscaled = Array.from(final, (value, at) => value / (scaling.scale[at % (cols + 1)] ?? 1));
      return { kind: "linear", centre: Array.from(scaling.centre), coefficients: unscaled };
    },
  };
}
