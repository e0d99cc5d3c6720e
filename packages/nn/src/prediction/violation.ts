import { logSoftmax, subkey, type Tensor, tensorKey, tf } from "@shiftwise/backend";
import { InputError, type Key, type Matrix } from "@shiftwise/core";
import { type Architecture, hypothesis, realise } from "../architecture.js";
import { applyLoss, type DomainLoss, type Hypothesis, labelOf } from "../knowledge/domain-loss.js";
import { mapValues, readBack, toTensors } from "../records.js";
import { toStream } from "../training/batches.js";
import type { PreparedRows } from "../training/data.js";
import type { DrawnNetwork } from "./draws.js";

/** How far a model's prediction, averaged over its posterior, is from one piece of knowledge. */
export interface Violation {
  /** The mean of φ. */
  readonly mean: number;
  /** The share of rows whose φ is above the loss's tolerance. */
  readonly share: number;
}

/** Bounds the memory of the gradients that φ may take through every draw. */
const CELLS_PER_BATCH = 2 ** 16;

export async function measureViolation(
  architecture: Architecture,
  networks: readonly DrawnNetwork[],
  loss: DomainLoss,
  prepared: PreparedRows,
  key: Key,
): Promise<Violation> {
  const { rows, cols } = prepared.x;
  const batches = Math.ceil(rows / Math.max(64, Math.min(2048, CELLS_PER_BATCH / cols)));
  let mean = 0;
  let violating = 0;
  for (let batch = 0; batch < batches; batch++) {
    const [start, end] = [batch, batch + 1].map((edge) => Math.round((edge * rows) / batches)) as [number, number];
    const { values } = await readBack(() => {
      const slice = ({ cols, data }: Matrix): Tensor =>
        tf.tensor2d(Float32Array.from(data.subarray(start * cols, end * cols)), [end - start, cols]);
      const { x, columns } = toStream(mapValues(prepared as Readonly<Record<string, Matrix>>, slice));
      return { values: applyLoss(loss, averaged(architecture, networks), x, subkey(tensorKey(key), batch), columns) };
    });
    // A rule about groups gives one value, which stands for all of the batch's rows.
    const rowsPerValue = (end - start) / values!.data.length;
    for (const value of values!.data) {
      if (!(value >= 0 && value < Infinity))
        throw new InputError(
          "BAD_DOMAIN_LOSS",
          `"${labelOf(loss)}" returned ${value}. It must be finite, and 0 or more.`,
        );
      mean += (value * rowsPerValue) / rows;
      if (value > (loss.tolerance ?? 0)) violating += rowsPerValue;
    }
  }
  return { mean, share: violating / rows };
}

/** The function that the model predicts with: the mean of its draws' means or probabilities. */
function averaged(architecture: Architecture, networks: readonly DrawnNetwork[]): Hypothesis {
  const draws = networks.map(({ weights, dropout, fixed, key }) => {
    const draw = { weights: tf.tensor1d(weights), dropout };
    return realise(architecture, draw, toTensors(fixed), { key: tensorKey(key), training: false }).h;
  });
  return hypothesis(architecture, (x) => {
    const logits = tf.stack(draws.map((h) => h.logits(x)));
    return architecture.likelihood.task === "regression" ? logits.mean(0) : tf.logSumExp(logSoftmax(logits), 0);
  });
}
