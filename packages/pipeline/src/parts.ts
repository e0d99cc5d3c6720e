import type { LabelEncoder, TableEncoder } from "@shiftwise/datasets";
import type { Model } from "@shiftwise/nn";
import type { Detector } from "@shiftwise/uncertainty";
import type { Familiarity } from "./prediction/familiarity.js";
import type { BoundRule } from "./rules/bind.js";

/** What turns encoded rows into predictions. */
export interface Predictor {
  readonly labels: LabelEncoder;
  readonly model: Model;
  readonly rules: readonly BoundRule[];
  /** Multiplies the noise that a regression learned. */
  readonly noiseScale: number;
  readonly familiarity: Familiarity;
}

/** All that the model file holds. */
export interface TableModelParts extends Predictor {
  readonly encoder: TableEncoder;
  readonly detector: Detector;
}
