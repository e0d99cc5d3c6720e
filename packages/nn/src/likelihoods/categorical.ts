import { logSoftmax, tf } from "@shiftwise/backend";
import { checkOption, InputError, type Matrix, rowOf } from "@shiftwise/core";
import { classificationUncertainty, softmaxRows } from "@shiftwise/uncertainty";
import type { BoundLikelihood, Draws, Likelihood, Scores } from "./likelihood.js";

const MAX_CLASSES = 100_000;

export interface ClassPrediction {
  /** `[rows, classes]`, averaged over the posterior. */
  readonly probabilities: Matrix<Float64Array>;
  /** The likeliest class of each row. */
  readonly classes: Int32Array;
  /** Epistemic uncertainty: mutual information, in nats. */
  readonly epistemic: Float64Array;
  /** Aleatoric uncertainty: expected entropy, in nats. */
  readonly aleatoric: Float64Array;
}

export interface CategoricalOptions {
  /** @default as many as the labels show */
  readonly classes?: number;
}

/** Labels are class indices from 0, or one row of probabilities each. */
export function categorical({ classes }: CategoricalOptions = {}): Likelihood<ClassPrediction> {
  return { bind: (labels) => boundCategorical(classes ?? countClasses(labels)) };
}

function countClasses(labels: Matrix | undefined): number {
  if (!labels) throw new InputError("BAD_OPTION", "There are no labels to count. Use categorical({ classes }).");
  if (labels.cols > 1) return labels.cols;
  let largest = 0;
  for (const label of labels.data) largest = Math.max(largest, Math.floor(label));
  return largest + 1;
}

function boundCategorical(classes: number): BoundLikelihood<ClassPrediction> {
  if (checkOption("classes", classes, "count") < 2 || classes > MAX_CLASSES)
    throw new InputError(
      "BAD_LABELS",
      `Classification needs 2 to ${MAX_CLASSES} classes, not ${classes}. Number the classes from 0.`,
    );
  const bound: BoundLikelihood<ClassPrediction> = {
    spec: { kind: "categorical", classes },
    task: "classification",
    width: classes,
    outputs: classes,
    parameters: {},
    bind: () => bound,
    encode(labels, name) {
      checkLabels(labels, classes, name);
      return { ...labels, data: Float32Array.from(labels.data) };
    },
    negLogLikelihood(output, labels) {
      const shares = labels.shape[1] === 1 ? labels.equal(tf.range(0, classes)).toFloat() : labels;
      return logSoftmax(output).mul(shares).sum(1).neg();
    },
    logits: (output) => output,
    link: (logits) => logSoftmax(logits).exp(),
    decode: (logits) => ({ mean: softmaxRows(logits) }),
    summarise,
    score,
  };
  return bound;
}

function checkLabels(labels: Matrix, classes: number, name: string): void {
  const isIndex = (label: number): boolean => Number.isInteger(label) && label >= 0 && label < classes;
  for (let row = 0; row < labels.rows; row++) {
    const cells = Array.from(rowOf(labels, row));
    const total = cells.reduce((sum, share) => sum + share, 0);
    const isShares = cells.length === classes && cells.every((share) => share >= 0) && Math.abs(total - 1) < 1e-3;
    if (!(cells.length === 1 ? isIndex(total) : isShares))
      throw new InputError(
        "BAD_LABELS",
        `${name} has ${cells.join(", ")} in row [${row}]. ` +
          `Give a class from 0 to ${classes - 1}, or ${classes} probabilities that sum to 1.`,
      );
  }
}

function summarise({ means }: Draws): ClassPrediction {
  const { probabilities, maxProbability, mutualInformation, expectedEntropy } = classificationUncertainty(means);
  const classes = Int32Array.from(maxProbability, (largest, row) => rowOf(probabilities, row).indexOf(largest));
  return { probabilities, classes, epistemic: mutualInformation, aleatoric: expectedEntropy };
}

function score({ means }: Draws, labels: Matrix): Scores {
  const { rows, cols } = means[0]!;
  let logLoss = 0;
  let error = 0;
  for (let at = 0; at < rows * cols; at++) {
    const probability = means.reduce((sum, draw) => sum + draw.data[at]!, 0) / means.length;
    const share = labels.cols === 1 ? Number(labels.data[Math.floor(at / cols)] === at % cols) : labels.data[at]!;
    logLoss -= share * Math.log(Math.max(probability, Number.MIN_VALUE));
    error += (probability - share) ** 2;
  }
  return { logLoss: logLoss / rows, error: error / rows };
}
