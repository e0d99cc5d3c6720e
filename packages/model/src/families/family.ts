import type { Json, Matrix } from "@shiftwise/core";
import type { Task } from "@shiftwise/table";
import type { Signals } from "@shiftwise/uncertainty";
import type { Doubt, Wanted } from "../doubt/calibration.js";
import type { Draws, Sampler } from "../doubt/draws.js";
import type { Amounts } from "../doubt/intervals.js";
import type { Classes } from "../doubt/sets.js";
import type { EncodedRows } from "../encoding/encode.js";
import type { DrawnParameters } from "../predictors/predictor.js";
import type { Response } from "../rules/kind.js";
import type { Distribution } from "../distribution/distribution.js";
import type { AmountShape } from "../distribution/shape.js";

/** A family's name, and what training settled: the number of classes, or the label's centre and scale. */
export type FamilySpec = { readonly name: string } & Readonly<Record<string, Json>>;

/** The distribution of a label, given a predictor's parameters. */
export interface Family {
  readonly name: string;
  readonly task: Task;
  /** For amounts. */
  readonly shape?: AmountShape;
  /** Throws on a spec that is not of this family. */
  bind(spec: FamilySpec): BoundFamily;
}

/** A prediction before calibration. */
export interface Summary {
  /** `[rows, width]`: chances, or means in the label's units. */
  readonly means: Matrix<Float64Array>;
  /** For each row. Nats for classes. For amounts, the standard deviation of the mean, and the family's noise. */
  readonly epistemic: Float64Array;
  readonly aleatoric: Float64Array;
}

/** What a change in each row's prediction means. The unit is a large change: for an amount, the row's noise. */
export interface Stakes {
  /** How much an error there costs. */
  readonly weights: Float64Array;
  /** The variance with which a label measures it. */
  readonly noises: Float64Array;
  /** The model's own standard deviation. */
  readonly doubts: Float64Array;
}

export type Predicted = Amounts | Classes;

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
  /** For amounts. */
  readonly distribution?: Distribution;
  link(parameters: DrawnParameters): Draws;
  summarise(draws: Draws): Summary;
  /** The function on which rules are checked. */
  respond(parametersOf: (x: Matrix) => DrawnParameters): Response;
  predict(model: Calibrated, rows: EncodedRows, wanted: Wanted): Output;
  /** `[rows, width]`: the chances or the means of a prediction. */
  meansOf(predicted: Output): Matrix<Float64Array>;
  /** The measures of doubt that a version 1 file counts toward `unfamiliar`. */
  signalsOf(predicted: Output): Signals;
  stakesOf(predicted: Output): Stakes;
}
