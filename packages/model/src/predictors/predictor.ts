import type { Matrix } from "@shiftwise/core";
import type { Direction, Effect } from "./effect.js";

/** A family's parameters for each draw and row, before its link. */
export interface DrawnParameters {
  readonly draws: number;
  readonly rows: number;
  /** The number of classes, or 1 for an amount. */
  readonly width: number;
  /** `[draws, rows, width]`: logits, or means in standard deviations of the label. */
  readonly location: Float32Array;
  /** `[draws, rows, width]`, for a family with noise: in the same unit, or in none if it is relative. */
  readonly noise?: Float32Array;
}

/** A forward pass from encoded rows to a family's parameters. No row's result depends on another row. */
export interface Predictor {
  /** The same draws serve every call. `draws` asks for fewer or more than the usual 32. */
  predict(x: Matrix, draws?: number): DrawnParameters;
  /** For each location: what the weights show of its slope along a direction. Rules are proved from it. */
  effects(direction: Direction): Effect[];
  /** True if there is only one draw, so that the draws show no doubt. */
  readonly isSingle: boolean;
  /** If it reads whole domains: the predictor for the domain that has these rows. */
  readonly condition?: (x: Matrix) => Predictor;
  /** If it has a critic that tells the target from the source (`aada`): how much each row's label is wanted. */
  readonly labelValues?: (x: Matrix) => Float64Array;
}
