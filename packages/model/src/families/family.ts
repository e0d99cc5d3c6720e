import type { Json, Matrix } from "@shiftwise/core";
import type { Task } from "@shiftwise/table";
import type { Signals } from "@shiftwise/uncertainty";
import type { Doubt } from "../doubt/calibration.js";
import type { Draws, Sampler } from "../doubt/draws.js";
import type { Amounts } from "../doubt/intervals.js";
import type { Classes } from "../doubt/sets.js";
import type { EncodedRows } from "../encoding/encode.js";
import type { DrawnParameters } from "../predictors/predictor.js";
import type { Response } from "../rules/kind.js";

/** A family's name, and what training settled: the number of classes, or the label's centre and scale. */
export type FamilySpec = { readonly name: string } & Readonly<Record<string, Json>>;

/** The operations of a tensor that a family's loss may use. TensorFlow.js has them all. */
export interface Tensor {
  add(other: Tensor | number): Tensor;
  sub(other: Tensor | number): Tensor;
  mul(other: Tensor | number): Tensor;
  div(other: Tensor | number): Tensor;
  abs(): Tensor;
  square(): Tensor;
  exp(): Tensor;
  log(): Tensor;
}

/** The distribution of a label, given a predictor's parameters. */
export interface Family {
  readonly name: string;
  readonly task: Task;
  /** Whether labels like these can come from it. */
  supports(labels: Float64Array): boolean;
  /** For amounts, cell by cell, on the standardised scale. Training minimises it. */
  readonly negLogDensity?: (label: Tensor, mean: Tensor, sd: Tensor) => Tensor;
  /** Throws on a spec that is not of this family. */
  bind(spec: FamilySpec): BoundFamily;
}

/** A prediction before calibration. */
export interface Summary {
  /** `[rows, width]`: chances, or means in the label's units. */
  readonly means: Matrix<Float64Array>;
  /** For each row. Standard deviations for amounts, and nats for classes. */
  readonly epistemic: Float64Array;
  readonly aleatoric: Float64Array;
}

export type Predicted = Amounts | Classes;

/** What `evaluate` measures on labelled rows. */
export type Scores = {
  /** The share of rows whose interval or set holds the label. */
  readonly coverage: number;
  /** The RMSE or the log loss of the one prediction that would suit all these rows best. */
  readonly baseline: number;
} & (
  | { readonly task: "regression"; readonly rmse: number; readonly meanWidth: number }
  | {
      readonly task: "classification";
      readonly accuracy: number;
      readonly logLoss: number;
      readonly meanSetSize: number;
    }
);

export interface Calibrated extends Doubt {
  readonly sampler: Sampler;
  readonly classes: readonly string[];
}

/** A family with its spec. `Output` is what it predicts for rows. */
export interface BoundFamily<Output extends Predicted = Predicted> {
  /** The number of classes, or 1. */
  readonly width: number;
  /** The standard deviation of the training labels, or 1 for classes. */
  readonly scale: number;
  link(parameters: DrawnParameters): Draws;
  summarise(draws: Draws): Summary;
  /** The function on which rules are checked. */
  respond(parametersOf: (x: Matrix) => DrawnParameters): Response;
  predict(model: Calibrated, rows: EncodedRows, coverage: number): Output;
  /** `[rows, width]`: the chances or the means of a prediction. */
  meansOf(predicted: Output): Matrix<Float64Array>;
  /** The measures of doubt by which a row is judged unfamiliar. */
  signalsOf(predicted: Output): Signals;
  /** How much each row's label would teach. Undefined if that needs several draws, and there `isSingle`. */
  labelValues(predicted: Output, isSingle: boolean): Float64Array | undefined;
  score(predicted: Output, labels: Float64Array): Scores;
}
