import { joined, moments } from "@shiftwise/core/statistics";
import { type Calibration, distributionFor } from "@shiftwise/model/parts";
import type { Problem } from "../methods/problem.js";

/** This many labels that are never negative, or always whole, are taken to stay so. */
const LEAST_LABELS = 30;
/** Labels reach 0 if the least is within this many of their standard deviations of it. */
const NEAR = 1;

/** The values that the labels take, as far as the family or the labels themselves show it. */
export function findSupport({ tables, setup, start }: Problem): Pick<Calibration, "floor" | "isWhole"> {
  const labels = joined([tables.source.y, tables.leftOut, tables.labelledTarget?.y ?? []]).sort();
  const { support } = distributionFor(setup.family).shape;
  const [isKnown, earlier] = [labels.length >= LEAST_LABELS && !start, start?.calibration];
  const isWhole = labels.every(Number.isInteger) && (isKnown || earlier?.isWhole === true || support?.isWhole === true);
  const shown = isKnown ? (labels[0]! <= NEAR * moments(labels).sd ? "reached" : "far") : earlier?.floor;
  const floor = support ? "reached" : labels[0]! >= 0 ? shown : undefined;
  return { ...(isWhole && { isWhole }), ...(floor && { floor }) };
}
