import type { Matrix } from "@shiftwise/core";
import { checkLimit, magnitude } from "../inputs.js";
import { type Masses, sharesOf, type Transport, transportOf } from "./problem.js";

export const MOST_EXACT_ROWS = 500;
/** A saving below this share of the largest cost is rounding. */
const ROUNDING = 1e-13;

/**
 * The cheapest plan, by the network simplex method. At most 500 rows and 500 columns.
 *
 * The pairs in use form a tree whose nodes are the rows, then the columns, then a root. Mass always flows out of a row
 * and into a column. At first it all passes through the root, at a cost that any direct pair beats.
 */
export function exactPlan(costs: Matrix, options: Masses = {}): Transport {
  const { rows, cols, data } = costs;
  checkLimit("The longer side of costs", Math.max(rows, cols), MOST_EXACT_ROWS, "Use Sinkhorn's plan.");
  const { source, target } = sharesOf(costs, options);
  const root = rows + cols;
  const unit = magnitude(data);
  const parent = new Int32Array(root).fill(root);
  // The mass between each node and its parent.
  const flow = Float64Array.from([...source, ...target]);
  // On every pair of the tree, cost / unit = the row's price − the column's price.
  const price = new Float64Array(root + 1);
  const depth = new Int32Array(root + 1);
  const cellOf = (node: number): number =>
    node < rows ? node * cols + parent[node]! - rows : parent[node]! * cols + node - rows;

  function setPrice(node: number): void {
    const above = parent[node]!;
    if (depth[above]! < 0) setPrice(above);
    const cost = above === root ? 1 : data[cellOf(node)]! / unit;
    price[node] = price[above]! + (node < rows ? cost : -cost);
    depth[node] = depth[above]! + 1;
  }

  function setPrices(): void {
    depth.fill(-1, 0, root);
    for (let node = 0; node < root; node++) if (depth[node]! < 0) setPrice(node);
  }

  /** The node of the column that saves most if this row sends to it, or -1 if none saves anything. */
  function bestColumn(row: number): number {
    let best = -1;
    for (let col = 0, least = -ROUNDING; col < cols; col++) {
      const change = data[row * cols + col]! / unit - price[row]! + price[rows + col]!;
      if (change >= least || target[col] === 0) continue;
      least = change;
      best = rows + col;
    }
    return best;
  }

  /** Adds a pair to the tree, sends all it can round the cycle that this closes, and drops a pair that ran dry. */
  function pivot(row: number, column: number): void {
    const [rowPath, columnPath]: [number[], number[]] = [[], []];
    for (let left = row, right = column; left !== right;) {
      if (depth[left]! > depth[right]!) {
        rowPath.push(left);
        left = parent[left]!;
      } else {
        columnPath.push(right);
        right = parent[right]!;
      }
    }
    // Each path alternates rows and columns, and loses mass at its even places. Of equal candidates the last one round
    // the cycle is dropped, which rules out endless pivoting (Cunningham, 1976).
    const losers = (path: number[]): number[] => path.filter((_, at) => at % 2 === 0);
    const dropped = [...losers(rowPath).reverse(), ...losers(columnPath)].reduce((driest, node) =>
      flow[node]! <= flow[driest]! ? node : driest,
    );
    const amount = flow[dropped]!;
    for (const path of [rowPath, columnPath]) path.forEach((node, at) => (flow[node]! += at % 2 ? amount : -amount));
    // The branch that was cut off now hangs from the new pair.
    const path = dropped < rows ? rowPath : columnPath;
    for (let at = path.indexOf(dropped); at > 0; at--) {
      parent[path[at]!] = path[at - 1]!;
      flow[path[at]!] = flow[path[at - 1]!]!;
    }
    parent[path[0]!] = dropped < rows ? column : row;
    flow[path[0]!] = amount;
  }

  setPrices();
  for (let row = 0, idle = 0; idle < rows; row = (row + 1) % rows) {
    const column = bestColumn(row);
    idle = column < 0 ? idle + 1 : 0;
    if (column < 0) continue;
    pivot(row, column);
    setPrices();
  }
  const plan = new Float64Array(rows * cols);
  for (let node = 0; node < root; node++) if (parent[node] !== root) plan[cellOf(node)] = flow[node]!;
  return transportOf(costs, plan);
}
