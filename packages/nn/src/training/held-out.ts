import { deriveKey, permutation } from "@shiftwise/core";
import type { PreparedRows } from "../data/rows.js";
import type { Problem } from "./problem.js";

const SHARE = 0.2;
const MOST = 4096;
/** Fewer rows than this cannot spare any, and are all used both ways. */
const LEAST = 25;

/** The rows of a stream on which tuned terms are enforced, and those on which they are measured. */
export function splitForTuning(
  { key }: Problem,
  name: string,
  { x }: PreparedRows,
): { kept: Int32Array; heldOut: Int32Array } {
  const order = permutation(deriveKey(key, "held out", name), x.rows);
  if (x.rows < LEAST) return { kept: order, heldOut: order };
  const count = Math.min(MOST, Math.floor(SHARE * x.rows));
  return { kept: order.subarray(count), heldOut: order.subarray(0, count) };
}

export function withoutLabels({ y, ...fields }: PreparedRows): PreparedRows {
  return fields;
}
