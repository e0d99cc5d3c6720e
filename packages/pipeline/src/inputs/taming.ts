import { cholesky, type Feature, type Matrix, multiply, takeRows, transpose } from "@shiftwise/core";
import { z } from "zod";
import { atShare, columnOf, moments, upTo } from "../statistics.js";

// Each step rises with the value, so a rule about a column's direction means the same before and after.

export const tamingSchema = z.array(
  z.object({
    feature: z.int().nonnegative(),
    /** What the target's instrument adds. It is taken off every row but the source's. */
    offset: z.number(),
    /** asinh((value − centre) / width), then standardised: straight near the centre and a logarithm far from it. */
    bend: z
      .object({ centre: z.number(), width: z.number().positive(), mean: z.number(), sd: z.number().positive() })
      .optional(),
    /** Past these, after bending, a value grows only as a logarithm. */
    edges: z.tuple([z.number(), z.number()]).optional(),
  }),
);

/** How number columns are reshaped for the network. */
export type Taming = z.infer<typeof tamingSchema>;
/** An offset for some features, as the encoder scales them. */
export type Moves = ReadonlyMap<number, number>;
type Bend = NonNullable<Taming[number]["bend"]>;

const SAMPLED_ROWS = 2000;
const EDGE_SHARE = 0.005;
/** A trend is followed for about this many standard deviations past the edge. Further out it is seldom still true. */
const REACH = 1.5;
/** A column is bent if its skew and heavy tails come to this, and only as much as it takes to halve it. */
const MISSHAPEN = 1.5;
const LEAST_DISTINCT = 8;
/** In interdecile ranges, from the gentlest. */
const WIDTHS = [2, 1, 0.5, 0.2, 0.05];
/** A label that a straight line explains this well is taken to follow that line outside the data too. */
const LINEAR = { explained: 0.9, rowsPerColumn: 5, columns: 100 };

/** The ends of a range are cells of single rows, so they are stored only to a tenth of a standard deviation. */
export const roundOutward = (low: number, high: number): [number, number] => [
  Math.floor(10 * low) / 10,
  Math.ceil(10 * high) / 10,
];

const bent = (value: number, { centre, width, mean, sd }: Bend): number =>
  (Math.asinh((value - centre) / width) - mean) / sd;

/** `amounts` are the labels of a regression. */
export function fitTaming(whole: Matrix, features: readonly Feature[], amounts?: Float64Array): Taming {
  const stride = Math.ceil(whole.rows / SAMPLED_ROWS);
  const rows = upTo(Math.ceil(whole.rows / stride)).map((at) => at * stride);
  const x = takeRows(whole, rows);
  const asItIs =
    amounts !== undefined &&
    isLinear(
      x,
      Float64Array.from(rows, (row) => amounts[row]!),
    );
  return features.flatMap(({ role }, feature): Taming => {
    if (role !== "value") return [];
    const sorted = columnOf(x, feature)
      .filter((_, row) => !isMissing(x, features, row, feature))
      .sort();
    const distinct = new Set(sorted).size;
    if (asItIs || distinct <= 2) return [{ feature, offset: 0 }];
    const at = (share: number): number => atShare(sorted, share);
    const bend = distinct < LEAST_DISTINCT ? undefined : chooseBend(sorted, at);
    const edge = (share: number): number => (bend ? bent(at(share), bend) : at(share));
    return [{ feature, offset: 0, ...(bend && { bend }), edges: roundOutward(edge(EDGE_SHARE), edge(1 - EDGE_SHARE)) }];
  });
}

export const withOffsets = (taming: Taming, moves: Moves): Taming =>
  taming.map((column) => ({ ...column, offset: moves.get(column.feature) ?? 0 }));

/** A column's flag follows its value. */
export function isMissing({ cols, data }: Matrix, features: readonly Feature[], row: number, feature: number): boolean {
  const next = features[feature + 1];
  return next?.role === "missing" && next.column === features[feature]!.column && data[row * cols + feature + 1] === 1;
}

function chooseBend(sorted: Float64Array, at: (share: number) => number): Bend | undefined {
  const misshape = (values: Float64Array): number => {
    const { skew, kurtosis } = moments(values);
    return Math.abs(skew) + Math.max(0, kurtosis) / 4;
  };
  const own = misshape(sorted);
  if (own < MISSHAPEN) return undefined;
  const range = at(0.9) - at(0.1) || at(0.99) - at(0.01) || 1;
  const centres = [at(0.5), moments(sorted).skew > 0 ? at(0.01) : at(0.99)];
  const tried = WIDTHS.flatMap((share) =>
    centres.map((centre) => {
      const values = sorted.map((value) => Math.asinh((value - centre) / (share * range)));
      const { mean, sd } = moments(values);
      return { bend: { centre, width: share * range, mean, sd }, misshape: misshape(values) };
    }),
  );
  const least = Math.min(...tried.map((each) => each.misshape));
  return tried.find((each) => each.misshape <= Math.max(MISSHAPEN / 2, 1.1 * least))!.bend;
}

function isLinear(x: Matrix, y: Float64Array): boolean {
  const { rows, cols } = x;
  if (cols > LINEAR.columns || rows < LINEAR.rowsPerColumn * cols) return false;
  const centres = upTo(cols).map((col) => moments(columnOf(x, col)).mean);
  const centred = { rows, cols, data: Float64Array.from(x.data).map((value, at) => value - centres[at % cols]!) };
  const { mean, sd } = moments(y);
  const across = transpose(centred);
  const gram = multiply(across, centred);
  for (let col = 0; col < cols; col++) gram.data[col * cols + col]! += 1e-6 * rows;
  const pull = multiply(across, { rows, cols: 1, data: y.map((label) => (label - mean) / (sd || 1)) });
  const explained = cholesky(gram)
    .solve(pull)
    .data.reduce((sum, slope, col) => sum + (slope * pull.data[col]!) / rows, 0);
  return 1 - ((1 - explained) * (rows - 1)) / Math.max(1, rows - cols - 1) >= LINEAR.explained;
}

/** Reshapes `x` in place. It returns how far each value was pulled in, since its row is as far from the data as ever. */
export function tame(
  taming: Taming,
  x: Matrix,
  features: readonly Feature[],
  side: "source" | "target",
): { feature: number; byRow: Map<number, number> }[] {
  const { rows, cols, data } = x;
  return taming.flatMap(({ feature, offset, bend, edges: [low, high] = [-Infinity, Infinity] }) => {
    const added = side === "target" ? offset : 0;
    const byRow = new Map<number, number>();
    for (let row = 0; row < rows; row++) {
      const given = data[row * cols + feature]! - (added && !isMissing(x, features, row, feature) ? added : 0);
      const value = bend ? bent(given, bend) : given;
      const excess = value > high ? value - high : value < low ? value - low : 0;
      const lost = excess && excess - Math.sign(excess) * REACH * Math.log1p(Math.abs(excess) / REACH);
      data[row * cols + feature] = value - lost;
      if (lost !== 0) byRow.set(row, lost);
    }
    return byRow.size > 0 ? [{ feature, byRow }] : [];
  });
}
