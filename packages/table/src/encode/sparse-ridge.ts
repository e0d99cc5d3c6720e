// Ridge regression of a label on the terms that each row has, by coordinate descent.

/** The rows that have each term: those of term t are `rows[starts[t]]` up to `rows[starts[t + 1]]`. */
export interface Postings {
  readonly starts: Int32Array;
  readonly rows: Int32Array;
}

const MOST_SWEEPS = 30;
/** In standard deviations of the label. */
const SETTLED = 1e-3;

export function postingsOf(termsByRow: readonly (readonly number[])[], terms: number): Postings {
  const starts = new Int32Array(terms + 1);
  for (const own of termsByRow) for (const term of own) starts[term + 1]!++;
  for (let term = 0; term < terms; term++) starts[term + 1]! += starts[term]!;
  const [rows, next] = [new Int32Array(starts[terms]!), starts.slice()];
  termsByRow.forEach((own, row) => own.forEach((term) => (rows[next[term]!++] = row)));
  return { starts, rows };
}

export interface RidgeFit {
  readonly weights: Float64Array;
  /** For every row: the sum of its terms' weights. */
  readonly sums: Float64Array;
}

/**
 * Learns from the rows that `isUsed` marks with 1. A term that fewer than `leastRows` of them have gets no weight, so that
 * whether a term counts never depends on the row that it is applied to.
 */
export function fitRidge(
  { starts, rows }: Postings,
  labels: Float64Array,
  isUsed: Uint8Array,
  ridge: number,
  leastRows: number,
): RidgeFit {
  const [weights, sums] = [new Float64Array(starts.length - 1), new Float64Array(labels.length)];
  // Measured from the used rows' own mean, since that of all rows holds the others' labels.
  const centre =
    labels.reduce((sum, label, row) => sum + label * isUsed[row]!, 0) / isUsed.reduce((sum, one) => sum + one, 0);
  for (let sweep = 0, largest = Infinity; sweep < MOST_SWEEPS && largest > SETTLED; sweep++) {
    largest = 0;
    for (let term = 0; term < weights.length; term++) {
      let pull = 0;
      let count = 0;
      for (let at = starts[term]!; at < starts[term + 1]!; at++) {
        const row = rows[at]!;
        pull += isUsed[row]! * (labels[row]! - centre - sums[row]!);
        count += isUsed[row]!;
      }
      if (count < leastRows) continue;
      const step = (pull - ridge * weights[term]!) / (count + ridge);
      weights[term]! += step;
      for (let at = starts[term]!; at < starts[term + 1]!; at++) sums[rows[at]!]! += step;
      largest = Math.max(largest, Math.abs(step));
    }
  }
  return { weights, sums };
}
