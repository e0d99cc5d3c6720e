import type { Safetensors } from "@shiftwise/core";
import type { LabelEncoder } from "@shiftwise/table";
import type { Detector } from "@shiftwise/uncertainty";
import type { Doubt } from "../doubt/calibration.js";
import type { Encoding } from "../encoding/encode.js";
import type { Fitted } from "./fitted.js";

/** What turns encoded rows into predictions. */
export interface CalibratedFit extends Doubt {
  readonly labels: LabelEncoder;
  readonly fitted: Fitted;
}

/** What was learned of each domain that training saw. */
export interface SeenDomains {
  /** As `groupCells` reads them. */
  readonly names: readonly string[];
  /** Theirs, in place of that of a new domain. */
  readonly drift: number;
  /** For each, the share of the noise that is left once the domain is known. */
  readonly noiseScales: readonly number[];
  /** A correction, with each domain's `weights` in turn. */
  readonly contents: Safetensors;
}

/** All that the model file holds. */
export interface ModelParts extends CalibratedFit, Encoding {
  /** Ranks a row's signals of doubt among those of held-out rows. */
  readonly detector: Detector;
  readonly domains?: SeenDomains;
  /** What `monitor` and `update` go by. Prediction does not read it. */
  readonly memory?: Safetensors;
}
