import { deriveKey, permutation } from "@shiftwise/core";
import type { PreparedRows } from "../data/rows.js";
import type { Problem } from "./problem.js";

const HELD_OUT_SHARE = 0.2;
const MAX_HELD_OUT = 4096;
/** With fewer rows than this, all of them serve both for training and for measuring. */
const MIN_ROWS = 25;

/** The rows of a stream on which tuned terms are enforced, and those on which they are measured. */
export function splitForTuning(
  { key }: Problem,
  name: string,
  { x }: PreparedRows,
): { kept: Int32Array; heldOut: Int32Array } {
  const order = permutation(deriveKey(key, "held out", name), x.rows);
  if (x.rows < MIN_ROWS) return { kept: order, heldOut: order };
  const count = Math.min(MAX_HELD_OUT, Math.floor(HELD_OUT_SHARE * x.rows));
  return { kept: order.subarray(count), heldOut: order.subarray(0, count) };
}

export function withoutLabels({ y, ...fields }: PreparedRows): PreparedRows {
  return fields;
}
