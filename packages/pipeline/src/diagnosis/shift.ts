import type { Diagnosis } from "./diagnose.js";
import type { Offsets } from "./offsets.js";

/** An offset for some features, as the encoder scales them. */
export type FeatureOffsets = ReadonlyMap<number, number>;

/** What the unlabelled target shows, before any training. */
export interface Shift {
  readonly diagnosis: Diagnosis;
  readonly offsets: Offsets;
  /** The same offsets, by feature. */
  readonly byFeature: FeatureOffsets;
}
