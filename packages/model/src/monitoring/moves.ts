// Whether a column's bins are filled as they were. Each test is a likelihood ratio of two shares, so it holds for few rows.
import { upTo } from "@shiftwise/core/statistics";
import { FIRST_VALUE } from "./bins.js";

/** The share of the rows in one bin or, for an ordered column, in the value bins up to it. */
export interface Move {
  readonly bin: number;
  readonly isCumulative: boolean;
  readonly was: number;
  readonly now: number;
}

export const sizeOf = ({ was, now }: Move): number => Math.abs(now - was);

/** One for each value bin, and then the cumulative ones. */
export function movesBetween(was: readonly number[], now: readonly number[], isOrdered: boolean): Move[] {
  const bins = upTo(was.length).slice(FIRST_VALUE);
  const singles = bins.map((bin) => ({ bin, isCumulative: false, was: was[bin]!, now: now[bin]! }));
  let sums = { was: 0, now: 0 };
  const running = (isOrdered ? singles.slice(0, -1) : []).map((single) => {
    sums = { was: sums.was + single.was, now: sums.now + single.now };
    return { ...single, ...sums, isCumulative: true };
  });
  return [...running, ...singles];
}

export const largest = (moves: readonly Move[]): Move =>
  moves.reduce((most, each) => (sizeOf(each) > sizeOf(most) + 1e-9 ? each : most));

const divergence = (share: number, from: number): number =>
  (share > 1e-12 ? share * Math.log(share / from) : 0) +
  (share < 1 - 1e-12 ? (1 - share) * Math.log((1 - share) / (1 - from)) : 0);

/** The nats by which the two shares are likelier to differ than not, once the move is cut by `allowed`. */
export function evidenceOf(move: Move, rows: number, earlierRows: number, allowed = 0): number {
  const { was } = move;
  if (sizeOf(move) <= allowed + 1e-9) return 0;
  const now = move.now - Math.sign(move.now - was) * allowed;
  const both = (rows * now + earlierRows * was) / (rows + earlierRows);
  return rows * divergence(now, both) + earlierRows * divergence(was, both);
}
