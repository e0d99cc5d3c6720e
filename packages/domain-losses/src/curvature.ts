import type { DomainLoss } from "@shiftwise/nn";
import type { Column } from "./features.js";
import type { MonotoneOptions } from "./monotone.js";
import { slopesAround } from "./steps.js";

export type CurvatureOptions = Pick<MonotoneOptions, "output">;

/**
 * The prediction's slope may not fall as `column` rises. φ is the fall from a random step below each row to one above it,
 * in log-odds or in standard deviations of the label. Any line obeys.
 */
export const convex = (column: Column, options: CurvatureOptions = {}): DomainLoss => curved("convex", column, options);

/** The slope may not rise as `column` rises. See `convex`. */
export const concave = (column: Column, options: CurvatureOptions = {}): DomainLoss =>
  curved("concave", column, options);

function curved(kind: "convex" | "concave", column: Column, { output }: CurvatureOptions): DomainLoss {
  const label = `${kind}: ${column}`;
  const loss: DomainLoss = (h, x, key) => {
    const [below, above] = slopesAround(h, x, key, { column, output, label }, [-1, 1]);
    return (kind === "convex" ? below!.sub(above!) : above!.sub(below!)).relu();
  };
  // A network of ReLUs has small kinks both ways.
  return Object.assign(loss, { label, tolerance: 0.02, tau: 0.1 });
}
