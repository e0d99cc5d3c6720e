import { subkey, type Tensor, tensorKey, tf } from "@shiftwise/backend";
import { type AnyMatrix, denseRows, InputError, type Key } from "@shiftwise/core";
import { type Architecture, averaged } from "../architecture.js";
import type { PreparedRows } from "../data/rows.js";
import { toStream } from "../data/stream.js";
import { tally, toProbe } from "../knowledge/auto-tau.js";
import { type DomainLoss, labelOf, probe } from "../knowledge/domain-loss.js";
import { mapValues, readBack, toTensors } from "../records.js";
import type { DrawnNetwork } from "./draws.js";

/** How far a model's prediction, averaged over its posterior, is from one piece of knowledge. */
export interface Violation {
  /** How many rows the rule applies to. */
  readonly rows: number;
  /** Their mean φ. */
  readonly mean: number;
  /** The share of them whose φ is above the loss's tolerance. */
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
  // A rule about groups has to see all rows at once.
  const batches = loss.sampling ? 1 : Math.ceil(rows / Math.max(64, Math.min(2048, CELLS_PER_BATCH / cols)));
  const sums = { total: 0, violating: 0, applicable: 0 };
  for (let batch = 0; batch < batches; batch++) {
    const [start, end] = [batch, batch + 1].map((edge) => Math.round((edge * rows) / batches)) as [number, number];
    const measured = await readBack(() => {
      const slice = (field: AnyMatrix): Tensor =>
        tf.tensor2d(Float32Array.from(denseRows(field, start, end).data), [end - start, field.cols]);
      const stream = toStream(mapValues(prepared as Readonly<Record<string, AnyMatrix>>, slice));
      const h = averaged(architecture, networks.map(onBackend));
      return probe(loss, h, stream.x, subkey(tensorKey(key), batch), stream.columns);
    });
    const wrong = measured.values!.data.find((value) => !(value >= 0 && value < Infinity));
    if (wrong !== undefined)
      throw new InputError(
        "BAD_DOMAIN_LOSS",
        `"${labelOf(loss)}" returned ${wrong}. It must be finite, and 0 or more.`,
      );
    const counts = tally(toProbe(measured), loss.tolerance ?? 0);
    for (const count of ["total", "violating", "applicable"] as const) sums[count] += counts[count];
  }
  const { total, violating, applicable } = sums;
  return { mean: total / applicable || 0, share: violating / applicable || 0, rows: applicable };
}

function onBackend({ weights, dropout, fixed, key }: DrawnNetwork): Parameters<typeof averaged>[1][number] {
  return { draw: { weights: tf.tensor1d(weights), dropout }, fixed: toTensors(fixed), key: tensorKey(key) };
}
