import type { LabelEncoder, TableEncoder } from "@shiftwise/datasets";
import type { Model } from "@shiftwise/nn";
import type { Familiarity } from "./familiarity.js";
import type { BoundRule } from "./rules/bind.js";

/** All that prediction needs, and so all that the model file holds. */
export interface TableModelParts {
  readonly encoder: TableEncoder;
  readonly labels: LabelEncoder;
  readonly model: Model;
  readonly rules: readonly BoundRule[];
  /** Multiplies the noise that a regression learned. */
  readonly noiseScale: number;
  readonly familiarity: Familiarity;
}
