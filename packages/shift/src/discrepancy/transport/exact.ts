import type { Matrix } from "@shiftwise/core";
import { checkLimit } from "../inputs.js";
import { type Masses, sharesOf, type Transport, transportOf } from "./problem.js";

/** The time grows with about the cube of the rows. */
export const MOST_EXACT_ROWS = 500;
/** A mass this small is left over from rounding. */
const DUST = 1e-14;

/** The cheapest plan, by successive shortest paths. At most 500 rows and 500 columns. */
export function exactPlan(costs: Matrix, options: Masses = {}): Transport {
  const { rows, cols, data } = costs;
  checkLimit("The longer side of costs", Math.max(rows, cols), MOST_EXACT_ROWS, "Use Sinkhorn's plan.");
  const { source: supply, target: demand } = sharesOf(costs, options);
  const plan = new Float64Array(rows * cols);
  // Prices keep cost − rowPrice − colPrice at 0 where mass flows, and no lower elsewhere, as Dijkstra's search needs.
  const [rowPrice, colPrice] = [new Float64Array(rows), new Float64Array(cols)];
  const [rowDistance, colDistance] = [new Float64Array(rows), new Float64Array(cols)];
  const [rowParent, colParent] = [new Int32Array(rows), new Int32Array(cols)];
  const settled = new Uint8Array(cols);

  function reach(row: number, parent: number, distance: number): void {
    rowParent[row] = parent;
    rowDistance[row] = distance;
    const base = distance - rowPrice[row]!;
    for (let col = 0; col < cols; col++) {
      const through = base + data[row * cols + col]! - colPrice[col]!;
      if (through >= colDistance[col]! || settled[col] === 1) continue;
      colDistance[col] = through;
      colParent[col] = row;
    }
  }

  /** The nearest column that still wants mass, or -1. A path goes forward on any pair and back on pairs in use. */
  function search(start: number): number {
    rowDistance.fill(Infinity);
    colDistance.fill(Infinity);
    settled.fill(0);
    reach(start, -1, 0);
    for (;;) {
      let nearest = -1;
      for (let col = 0, least = Infinity; col < cols; col++) {
        if (settled[col] === 1 || colDistance[col]! >= least) continue;
        least = colDistance[col]!;
        nearest = col;
      }
      if (nearest < 0 || demand[nearest]! > DUST) return nearest;
      settled[nearest] = 1;
      for (let row = 0; row < rows; row++)
        if (rowDistance[row] === Infinity && plan[row * cols + nearest]! > DUST)
          reach(row, nearest, colDistance[nearest]!);
    }
  }

  /** Updates the prices, and sends as much as the path allows. */
  function send(start: number, end: number): void {
    const length = colDistance[end]!;
    for (let row = 0; row < rows; row++) if (rowDistance[row]! < Infinity) rowPrice[row]! += length - rowDistance[row]!;
    for (let col = 0; col < cols; col++) if (settled[col] === 1) colPrice[col]! -= length - colDistance[col]!;
    let amount = Math.min(supply[start]!, demand[end]!);
    for (let row = colParent[end]!; row !== start; row = colParent[rowParent[row]!]!)
      amount = Math.min(amount, plan[row * cols + rowParent[row]!]!);
    for (let col = end; col >= 0;) {
      const row = colParent[col]!;
      plan[row * cols + col]! += amount;
      col = rowParent[row]!;
      if (col >= 0) plan[row * cols + col]! -= amount;
    }
    supply[start]! -= amount;
    demand[end]! -= amount;
  }

  for (let row = 0; row < rows; row++) {
    while (supply[row]! > DUST) {
      const end = search(row);
      if (end < 0) break;
      send(row, end);
    }
  }
  return transportOf(costs, plan);
}
