import type { LabelEncoder } from "@shiftwise/datasets";
import type { Model } from "@shiftwise/nn";
import type { Detector } from "@shiftwise/uncertainty";
import type { Calibration } from "./calibration/calibration.js";
import type { Encoding } from "./inputs/encode.js";
import type { Familiarity } from "./prediction/familiarity.js";
import type { BoundRule } from "./rules/bind.js";

/** What turns encoded rows into predictions. */
export interface Predictor {
  readonly labels: LabelEncoder;
  readonly model: Model;
  readonly rules: readonly BoundRule[];
  readonly calibration: Calibration;
  readonly familiarity: Familiarity;
}

/** All that the model file holds. */
export interface TableModelParts extends Predictor, Encoding {
  readonly detector: Detector;
}
