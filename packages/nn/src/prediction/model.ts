import { useBackend } from "@shiftwise/backend";
import { type AnyMatrixLike, checkOption, deriveKey, InputError, type Key, type Matrix } from "@shiftwise/core";
import type { Architecture } from "../architecture.js";
import { checkInputs, type LabelledRows, prepareRows, type Rows } from "../data/rows.js";
import type { DomainLoss } from "../knowledge/domain-loss.js";
import type { Draws } from "../likelihoods/likelihood.js";
import type { Posterior, Snapshot } from "../posterior.js";
import { drawNetworks, type DrawnNetwork } from "./draws.js";
import { createFeatures, createForward, createLossGradient } from "./forward.js";
import type { RunOptions } from "./readout.js";
import { measureViolation, type Violation } from "./violation.js";

export interface PredictOptions {
  /** How many networks to draw from the posterior. The same ones serve every call. @default 32 */
  readonly draws?: number;
}

/** All that a fitted model is made of. */
export interface ModelParts<Prediction = unknown> {
  readonly architecture: Architecture<Prediction>;
  readonly posterior: Posterior;
  readonly members: readonly Snapshot[];
  /** Decides which networks are drawn. */
  readonly key: Key;
}

/** A fitted model. It holds plain arrays, so there is nothing to dispose. No row's prediction depends on another row. */
export interface Model<Prediction = unknown> extends ModelParts<Prediction> {
  predict(x: AnyMatrixLike, options?: PredictOptions): Promise<Prediction>;
  /** What each drawn network predicts, for `@shiftwise/uncertainty`. */
  sample(x: AnyMatrixLike, options?: PredictOptions): Promise<Draws>;
  /** `[rows, width]`: the network's last hidden layer, averaged over the draws. Distances between rows are taken here. */
  features(x: AnyMatrixLike, options?: PredictOptions): Promise<Matrix<Float64Array>>;
  /**
   * `[rows, inputs]`: the gradient in each row's inputs of its log loss, under the prediction that the draws make
   * together. Its sign is the direction of the fast gradient sign method (Goodfellow et al., 2015).
   */
  lossGradient(
    rows: Pick<LabelledRows<AnyMatrixLike>, "x" | "y">,
    options?: PredictOptions,
  ): Promise<Matrix<Float64Array>>;
  violation(loss: DomainLoss, rows: Rows<AnyMatrixLike>, options?: PredictOptions): Promise<Violation>;
}

export function createModel<Prediction>(parts: ModelParts<Prediction>, options: RunOptions = {}): Model<Prediction> {
  const { architecture, posterior, members, key } = parts;
  const { likelihood } = architecture;
  const cols = architecture.inputs.features.length;
  const forward = createForward(architecture, options);
  const features = createFeatures(architecture, options);
  const lossGradient = createLossGradient(architecture, options);
  let drawn: { count: number; networks: DrawnNetwork[] } | undefined;

  async function networksFor({ draws: count = 32 }: PredictOptions = {}): Promise<DrawnNetwork[]> {
    checkOption("draws", count, "count");
    await useBackend();
    if (drawn?.count !== count) drawn = { count, networks: await drawNetworks(posterior, members, key, count) };
    return drawn.networks;
  }
  const sample: Model["sample"] = async (x, settings) =>
    forward(await networksFor(settings), checkInputs(x, "x", cols));

  return {
    architecture,
    posterior,
    members,
    key,
    sample,
    predict: async (x, settings) => likelihood.summarise(await sample(x, settings)),
    features: async (x, settings) => features(await networksFor(settings), checkInputs(x, "x", cols)),
    async lossGradient({ x, y }, settings) {
      const rows = prepareRows({ x, y }, "rows", cols, likelihood);
      if (!rows.y) throw new InputError("BAD_LABELS", "rows.y is missing. Give the label whose loss each row has.");
      return lossGradient(await networksFor(settings), rows.x, rows.y);
    },
    async violation(loss, { x, columns }, settings) {
      const prepared = prepareRows({ x, columns }, "rows", cols, likelihood);
      return measureViolation(architecture, await networksFor(settings), loss, prepared, deriveKey(key, "violation"));
    },
  };
}
