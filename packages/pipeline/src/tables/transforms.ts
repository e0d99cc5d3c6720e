import { dot, type Feature, type Matrix, takeRows } from "@shiftwise/core";
import { atShare, columnOf, moments, upTo } from "@shiftwise/core/statistics";
import { applyAsinh, type Asinh, isMissing, type Transform } from "@shiftwise/model/parts";
import { centred, ridgeSlopes } from "../data/ridge.js";
import type { FeatureOffsets } from "../diagnosis/shift.js";

const SAMPLED_ROWS = 2000;
/** This share of a column lies past each edge. */
const EDGE_SHARE = 0.005;
/** A column gets an asinh if its skew and heavy tails come to this, and only as much as it takes to halve it. */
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

/** `amounts` are the labels of a regression. The `straight` columns are left as they are. */
export function fitTransforms(
  whole: Matrix,
  features: readonly Feature[],
  amounts?: Float64Array,
  straight: ReadonlySet<string> = new Set(),
): Transform[] {
  const stride = Math.ceil(whole.rows / SAMPLED_ROWS);
  const rows = upTo(Math.ceil(whole.rows / stride)).map((at) => at * stride);
  const x = takeRows(whole, rows);
  const asItIs =
    amounts !== undefined &&
    isLinear(
      x,
      Float64Array.from(rows, (row) => amounts[row]!),
    );
  return features.flatMap(({ role, column }, feature): Transform[] => {
    if (role !== "value") return [];
    const sorted = columnOf(x, feature)
      .filter((_, row) => !isMissing(x, features, row, feature))
      .sort();
    const distinct = new Set(sorted).size;
    if (asItIs || straight.has(column) || distinct <= 2) return [{ feature, offset: 0 }];
    const at = (share: number): number => atShare(sorted, share);
    const asinh = distinct < LEAST_DISTINCT ? undefined : chooseAsinh(sorted, at);
    const edge = (share: number): number => (asinh ? applyAsinh(at(share), asinh) : at(share));
    return [
      { feature, offset: 0, ...(asinh && { asinh }), edges: roundOutward(edge(EDGE_SHARE), edge(1 - EDGE_SHARE)) },
    ];
  });
}

export const withOffsets = (transforms: readonly Transform[], offsets: FeatureOffsets): Transform[] =>
  transforms.map((column) => ({ ...column, offset: offsets.get(column.feature) ?? 0 }));

function chooseAsinh(sorted: Float64Array, at: (share: number) => number): Asinh | undefined {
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
      return { asinh: { centre, width: share * range, mean, sd }, misshape: misshape(values) };
    }),
  );
  const least = Math.min(...tried.map((each) => each.misshape));
  return tried.find((each) => each.misshape <= Math.max(MISSHAPEN / 2, 1.1 * least))!.asinh;
}

function isLinear(x: Matrix, y: Float64Array): boolean {
  const { rows, cols } = x;
  if (cols > LINEAR.columns || rows < LINEAR.rowsPerColumn * cols) return false;
  const all = upTo(rows);
  const columns = upTo(cols).map((col) => centred(x, all, col).values);
  const { mean, sd } = moments(y);
  const labels = y.map((label) => (label - mean) / (sd || 1));
  const slopes = ridgeSlopes(columns, labels, (squares) => squares + 1e-6 * rows);
  const explained = slopes.reduce((sum, slope, col) => sum + (slope * dot(columns[col]!, labels)) / rows, 0);
  return 1 - ((1 - explained) * (rows - 1)) / Math.max(1, rows - cols - 1) >= LINEAR.explained;
}
