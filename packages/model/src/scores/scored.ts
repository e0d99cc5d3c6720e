/** The labelled rows that a score is over. Each array has a value for every row of the table. */
export interface Scored {
  /** Amounts, or class indices with -1 for a class that training never saw. */
  readonly y: Float64Array;
  readonly weights: Float64Array;
  readonly exposure?: Float64Array;
  /** Which rows count. Their weights are above 0. */
  readonly rows: readonly number[];
  /** What intervals or sets aimed at. */
  readonly coverage: number;
}

/** Coverage is clearly short if it is this many standard errors below its aim, and by this much. */
const SHORT = { errors: 3, gap: 0.03 };

/** Whether more rows were missed than chance explains. */
export function isClearlyShort(covered: number, { rows, weights, coverage }: Scored): boolean {
  const sum = (power: number): number => rows.reduce((total, row) => total + weights[row]! ** power, 0);
  const effective = sum(1) ** 2 / sum(2);
  // Half a row is the continuity correction, which matters for a rare class.
  const gap = coverage - covered - 0.5 / effective;
  return gap > Math.max(SHORT.gap, SHORT.errors * Math.sqrt((coverage * (1 - coverage)) / effective));
}
