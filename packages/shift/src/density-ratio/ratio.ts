import { createKey, InputError, type Matrix, type MatrixLike, toMatrix, type Warning } from "@shiftwise/core";
import { atMost, checkWidth, type Samples } from "../samples.js";
import { checkSaved, evaluator, type RatioModel } from "./model.js";

const VERSION = 1;
const METHODS = ["ulsif", "rulsif", "kulsif", "kliep", "classifier"] as const;
/** Overlap is judged on this many target rows, and ten times as many source rows. */
const OVERLAP_ROWS = 1000;

export const FLAT: RatioModel = { kind: "flat" };

export type RatioMethod = (typeof METHODS)[number];

/** What was given or chosen. A flat ratio has no bandwidth or ridge. */
export interface RatioSettings {
  readonly method: RatioMethod;
  readonly bandwidth?: number;
  readonly ridge?: number;
  readonly alpha?: number;
}

/** Plain JSON. A kernel model holds its centres, which are rows of the data. */
export interface RatioState {
  readonly version: number;
  readonly cols: number;
  readonly settings: RatioSettings;
  readonly warnings: readonly Warning[];
  readonly model: RatioModel;
}

export interface DensityRatio {
  /** The target's density over the source's at each row: finite, never negative, and the same in any batch. */
  ratio(rows: MatrixLike): Float64Array;
  /** No fit beat "no shift" on held-out rows, so the ratio is 1 everywhere. That does not prove the samples alike. */
  readonly flat: boolean;
  readonly settings: RatioSettings;
  /** `POOR_OVERLAP`, if much of the target lies beyond the source. */
  readonly warnings: readonly Warning[];
  /** For `restoreRatio`. */
  readonly state: RatioState;
}

/** The ratio whose `state` this is. */
export function restoreRatio(state: RatioState): DensityRatio {
  checkSaved(typeof state?.version === "number", "version");
  const { version, cols, settings, warnings, model } = state;
  if (version !== VERSION)
    throw new InputError(
      "BAD_STATE",
      `The saved ratio has version ${version}, but this release reads version ${VERSION}. Upgrade, or fit it again.`,
    );
  checkSaved(Number.isSafeInteger(cols) && cols > 0, "cols");
  checkSaved(METHODS.includes(settings?.method), "method");
  checkSaved(Array.isArray(warnings), "warnings");
  const evaluate = evaluator(model, cols);
  const ratio = (rows: MatrixLike): Float64Array => evaluate(checkWidth(toMatrix(rows, "rows"), cols, "rows"));
  return { ratio, flat: model.kind === "flat", settings, warnings, state };
}

/** Weights alone can hide a lack of overlap: rows that are all equally far from the target get equal weights. */
function overlapWarnings({ source, target }: Samples<Float64Array>): Warning[] {
  const largest = source.reduce((most, value) => Math.max(most, value));
  const beyond = target.filter((value) => value > largest).length / target.length;
  if (beyond <= Math.min(0.9, 0.2 + 3 / source.length)) return [];
  const message =
    `About ${Math.round(100 * beyond)}% of the target's rows have a higher ratio than any source row, so weights ` +
    "cannot make the source stand in for them. Collect labelled rows nearer the target.";
  return [{ code: "POOR_OVERLAP", message }];
}

/** `heldOut` rises with the ratio, for a model whose values on its own training rows would mislead. */
export function fitted(
  { source, target }: Samples<Matrix>,
  settings: RatioSettings,
  model: RatioModel,
  heldOut?: Samples<Float64Array>,
): DensityRatio {
  const { cols } = source;
  const at = (rows: Matrix, most: number): Float64Array => evaluator(model, cols)(atMost(rows, most, createKey(0)));
  const warnings = overlapWarnings(
    heldOut ?? { source: at(source, 10 * OVERLAP_ROWS), target: at(target, OVERLAP_ROWS) },
  );
  return restoreRatio({ version: VERSION, cols, settings, warnings, model });
}
