// Rows that repeat one another, exactly or nearly. A model that has seen one copy is not tested by the next.
import { createKey, type Matrix, mixBits, permutation } from "@shiftwise/core";
import { moments, upTo } from "@shiftwise/core/statistics";
import { Grouping } from "./grouping.js";
import { type Cells, joinNearCopies } from "./near-copies.js";

/** With copies in a smaller share of the rows, beyond what chance gives, held-out errors shrink by under 5%. */
const LEAST_SHARE = 0.1;
/** Where shuffled columns repeat rows this often, the columns are just coarse, and new rows will be repeats too. */
const COARSE_SHARE = 0.25;

/** Of `ids` from a `Grouping`: the share of rows that are not alone in their group. */
function sharedShare(ids: Float64Array): number {
  const sizes = new Int32Array(ids.length);
  for (const id of ids) sizes[id]!++;
  return ids.filter((id) => sizes[id]! > 1).length / ids.length;
}

/**
 * Each row's group of copies, if there are enough to matter. `amounts` are the labels of a regression, which a copy
 * repeats too. The `skipped` features, such as a row counter, may differ between copies.
 */
export function findCopies(
  x: Matrix<Float32Array>,
  amounts: Float64Array | undefined,
  skipped: readonly number[],
): Float64Array | undefined {
  const columns = upTo(x.cols).filter((col) => !skipped.includes(col));
  const { mean: centre, sd } = moments(amounts ?? new Float64Array(1));
  const labels = Float32Array.from(amounts ?? [], (label) => (label - centre) / sd || 0);
  const cells = { x, columns, labels: amounts && labels };
  const grouping = new Grouping(x.rows).joinAll(hashRows(cells));
  const exact = grouping.ids();
  const byChance =
    sharedShare(exact) < LEAST_SHARE
      ? 0
      : sharedShare(new Grouping(x.rows).joinAll(hashRows(cells, permutation(createKey(0), x.rows))).ids());
  if (byChance > COARSE_SHARE) return undefined;
  joinNearCopies(
    cells,
    upTo(x.rows).filter((row) => exact[row] === row),
    grouping,
  );
  const ids = grouping.ids();
  return sharedShare(ids) - byChance >= LEAST_SHARE ? ids : undefined;
}

/** 52 bits for each row. With an `order`, each column is shuffled: it follows that order from a place of its own. */
function hashRows({ x, columns, labels }: Cells, order?: Int32Array): Float64Array {
  const [{ rows, cols }, width] = [x, columns.length + Number(labels !== undefined)];
  const bitsOf = ({ buffer, byteOffset, length }: Float32Array): Int32Array =>
    new Int32Array(buffer, byteOffset, length);
  const [ofCells, ofLabels] = [bitsOf(x.data), bitsOf(labels ?? x.data)];
  const starts = Int32Array.from(upTo(width), (col) => mixBits(col + 1) % rows);
  const hashes = new Float64Array(rows);
  for (let row = 0; row < rows; row++) {
    let first = 1;
    let second = 2;
    for (let col = 0; col < width; col++) {
      const own = order ? order[(row + starts[col]!) % rows]! : row;
      const bits = col < columns.length ? ofCells[own * cols + columns[col]!]! : ofLabels[own]!;
      // Most indicators are 0. The shift leaves out its sign.
      if (bits << 1 === 0) continue;
      first = mixBits(mixBits((first + col) | 0) ^ bits) | 0;
      second = mixBits((second + first) | 0) | 0;
    }
    hashes[row] = (first >>> 0) * 2 ** 20 + (second >>> 12);
  }
  return hashes;
}
