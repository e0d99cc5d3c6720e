// Squared distances between all pairs of rows, in tiles of 4 × 4. Each has the bits of a plain loop over the columns.
// The memory holds a block of the right's rows, one panel of the left's and their four lines: under 1 MB up to 10,000 columns.
import type { Matrix } from "../matrix.js";
import { doubles, eachStep, PANEL, tileSums } from "./doubles.js";
import type { Code } from "./encoding.js";
import { FunctionBuilder, type Local } from "./function-builder.js";
import { f64x2, i32 } from "./instructions.js";
import { workspaces } from "./workspace.js";
import { exp, EXP_CELLS, writeExpConstants } from "./exp.js";

/** A block of the right's rows stays in the cache while all the left's pass by. */
const BLOCK = { cells: 65_536, rows: 4096 };
const RATE_AT = EXP_CELLS;
const LEFT_AT = RATE_AT + 8;

/** The panel at `LEFT_AT` against those from `right` on. It writes four lines of `lineBytes`, the first from `out` to `end`. */
function distances(): FunctionBuilder {
  const code = new FunctionBuilder(5);
  const [right, end, panelBytes, out, lineBytes] = code.parameters as [Local, Local, Local, Local, Local];
  const [left, panelEnd, line] = [code.local("i32"), code.local("i32"), code.local("i32")];
  eachStep(code, [[out, 8 * PANEL]], end.get, () => {
    left.set(i32.constant(8 * LEFT_AT));
    panelEnd.set(i32.add(right.get, panelBytes.get));
    const sums = tileSums(code, left, right, panelEnd.get, (x, y) => {
      const gap = code.bind(f64x2.sub(x, y));
      return f64x2.mul(gap, gap);
    });
    line.set(out.get);
    for (const pair of sums) {
      pair.forEach((sum, half) => code.emit(doubles.store(line.get, 16 * half, sum.get)));
      line.set(i32.add(line.get, lineBytes.get));
    }
  });
  return code;
}

/** Maps the cells from `at` to `end` in place. */
function mapCells(map: (code: FunctionBuilder, value: Code) => Code): FunctionBuilder {
  const code = new FunctionBuilder(2);
  const [at, end] = code.parameters as [Local, Local];
  eachStep(code, [[at, 16]], end.get, () => code.emit(doubles.store(at.get, 0, map(code, doubles.load(at.get)))));
  return code;
}

const workspace = /* @__PURE__ */ workspaces(() => ({
  distances: distances(),
  root: mapCells((_, squared) => doubles.sqrt(squared)),
  gaussian: mapCells((code, squared) => exp(code, f64x2.mul(doubles.loadSplat(i32.constant(8 * RATE_AT)), squared))),
}));

/** Writes rows `from` up to `to` as panels. What pads the last panel is whatever was there, and its results are not read. */
function pack({ cols, data }: Matrix, from: number, to: number, cells: Float64Array, start: number): void {
  for (let row = 0; row < to - from; row++) {
    let at = start + (row - (row % PANEL)) * cols + (row % PANEL);
    for (let cell = (from + row) * cols, end = cell + cols; cell < end; cell++, at += PANEL) cells[at] = data[cell]!;
  }
}

export interface PairOptions {
  /** Gives d in place of d². */
  readonly root?: boolean;
  /** Gives exp(rate × d²), for a rate of at most 0. Below exp(−708), which is 3e-308, it is 0. */
  readonly rate?: number;
  /** Stops each row's line at the row of the same index. */
  readonly lower?: boolean;
}

/**
 * Gives `visit` the values between a row of `left` and the rows of `right` from `from` on, as a view that serves until it
 * returns. A row's line may come in several parts, in rising order.
 */
export function eachLine(
  left: Matrix,
  right: Matrix,
  { root, rate, lower }: PairOptions,
  visit: (values: Float64Array, row: number, from: number) => void,
): void {
  const { cols } = left;
  const padded = (rows: number): number => PANEL * Math.ceil(rows / PANEL);
  const blockRows = padded(Math.min(right.rows, BLOCK.rows, BLOCK.cells / cols));
  const rightAt = LEFT_AT + PANEL * cols;
  const outAt = rightAt + blockRows * cols;
  const { kernels, cells } = workspace(outAt + PANEL * blockRows);
  if (rate !== undefined) writeExpConstants(cells, -708);
  cells[RATE_AT] = rate ?? 0;
  for (let from = 0; from < right.rows; from += blockRows) {
    const to = Math.min(right.rows, from + blockRows);
    pack(right, from, to, cells, rightAt);
    for (let first = lower ? from : 0; first < left.rows; first += PANEL) {
      const end = Math.min(left.rows, first + PANEL);
      const width = padded((lower ? Math.min(to, end) : to) - from);
      pack(left, first, end, cells, LEFT_AT);
      kernels.distances(8 * rightAt, 8 * (outAt + width), 8 * PANEL * cols, 8 * outAt, 8 * width);
      if (root) kernels.root(8 * outAt, 8 * (outAt + PANEL * width));
      if (rate !== undefined) kernels.gaussian(8 * outAt, 8 * (outAt + PANEL * width));
      for (let row = first, at = outAt; row < end; row++, at += width)
        visit(cells.subarray(at, at + (lower ? Math.min(to, row + 1) : to) - from), row, from);
    }
  }
}
