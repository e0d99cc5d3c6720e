import type { Components } from "./mixture.js";
import { normalCdf, normalDensity } from "./normal.js";

/** Within this many standard deviations, a table of Taylor series gives 13 digits and spares the exponential. */
const REACH = 8;
const NODES_PER_UNIT = 64;
const TERMS = 8;

/** `[nodes, TERMS]`: the normal CDF's coefficients, by the recurrence of Hermite's polynomials. */
function tabulate(): Float64Array {
  const table = new Float64Array((2 * REACH * NODES_PER_UNIT + 1) * TERMS);
  for (let first = 0; first < table.length; first += TERMS) {
    const z = first / TERMS / NODES_PER_UNIT - REACH;
    table[first] = normalCdf(z);
    table[first + 1] = normalDensity(z);
    for (let order = 2; order < TERMS; order++) {
      const at = first + order;
      table[at] = -(z * table[at - 1]! + (table[at - 2]! * (order - 2)) / (order - 1)) / order;
    }
  }
  return table;
}

let tabulated: Float64Array | undefined;

/** Writes three sums over the Gaussians to `sums`: their CDFs at `x`, and its first two derivatives in `x / unit`. */
export function sumCdfs({ means, sds }: Components, x: number, unit: number, sums: Float64Array): void {
  const table = (tabulated ??= tabulate());
  let mass = 0;
  let slope = 0;
  let curvature = 0;
  for (let draw = 0; draw < means.length; draw++) {
    const sd = sds[draw]!;
    if (sd === 0) {
      if (x >= means[draw]!) mass += 1;
      continue;
    }
    const z = (x - means[draw]!) / sd;
    let density: number;
    if (Math.abs(z) < REACH) {
      const node = ((z + REACH) * NODES_PER_UNIT + 0.5) | 0;
      const step = z - (node / NODES_PER_UNIT - REACH);
      const at = node * TERMS;
      const square = step * step;
      // In pairs (Estrin's scheme), so that no long chain of products waits on itself.
      const low = table[at + 1]! + step * table[at + 2]! + square * table[at + 3]!;
      const high = table[at + 4]! + step * table[at + 5]! + square * (table[at + 6]! + step * table[at + 7]!);
      mass += table[at]! + step * low + square * square * high;
      density =
        table[at + 1]! +
        step * (2 * table[at + 2]! + step * (3 * table[at + 3]! + step * (4 * table[at + 4]!))) +
        square * square * (5 * table[at + 5]! + step * (6 * table[at + 6]!));
    } else {
      density = normalDensity(z);
      mass += normalCdf(z);
    }
    const narrowing = unit / sd;
    slope += narrowing * density;
    curvature -= narrowing * z * (narrowing * density);
  }
  sums[0] = mass;
  sums[1] = slope;
  sums[2] = curvature;
}
