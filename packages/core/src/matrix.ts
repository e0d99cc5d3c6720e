import { counted } from "./counted.js";
import { InputError } from "./errors.js";

export type FloatArray = Float32Array | Float64Array;

/** Row-major: the cell at `(row, col)` is `data[row * cols + col]`. */
export interface Matrix<Data extends FloatArray = FloatArray> {
  readonly rows: number;
  readonly cols: number;
  readonly data: Data;
}

/** A matrix, a list of rows, or a list of numbers, which is one column. */
export type MatrixLike = Matrix | readonly ArrayLike<number>[] | ArrayLike<number>;

/**
 * Checks that the input is rectangular and finite, or with `blanks` NaN. `name` is what an error calls it. A `Matrix` is not
 * copied.
 */
export function toMatrix(input: MatrixLike, name = "The matrix", { blanks = false } = {}): Matrix {
  if (typeof input !== "object" || input === null)
    throw new InputError("BAD_MATRIX", `${name} is ${String(input)}. Give a list of rows of numbers.`);
  const matrix = "cols" in input ? input : fromRows(input, name);
  const { rows, cols, data } = matrix;
  if (!isSize(rows) || !isSize(cols) || !isSize(data?.length))
    throw new InputError("BAD_MATRIX", `${name} needs whole numbers as rows and cols, and its values as data.`);
  if (data.length !== rows * cols)
    throw new InputError(
      "BAD_MATRIX",
      `${name} holds ${counted(data.length, "value")}, but ${rows} × ${cols} needs ${rows * cols}.`,
    );
  for (let at = isFloatArray(data) ? surelyFinite(data) : 0; at < data.length; at++) {
    if (!Number.isFinite(data[at]) && !(blanks && Number.isNaN(data[at])))
      throw notFinite(name, Math.floor(at / cols), at % cols, data[at]);
  }
  // A matrix that came through JSON holds a plain list, on which views and copies would fail.
  return isFloatArray(data) ? matrix : { rows, cols, data: Float64Array.from(data) };
}

/** How many of the first values are finite, or a few less. One test serves eight, since only they can have a finite sum. */
function surelyFinite(data: FloatArray): number {
  let at = 0;
  for (; at + 8 <= data.length; at += 8) {
    const first = data[at]! + data[at + 1]! + data[at + 2]! + data[at + 3]!;
    if (!Number.isFinite(first + data[at + 4]! + data[at + 5]! + data[at + 6]! + data[at + 7]!)) break;
  }
  return at;
}

function isSize(value: number): boolean {
  return Number.isSafeInteger(value) && value >= 0;
}

function isFloatArray(data: unknown): boolean {
  return data instanceof Float64Array || data instanceof Float32Array;
}

function notFinite(name: string, row: number, col: number, value: unknown): InputError {
  const seen = typeof value === "string" ? JSON.stringify(value) : String(value);
  return new InputError(
    "NOT_FINITE",
    `${name} has ${seen} at [${row}][${col}]. Replace it with a finite number, or remove the row.`,
  );
}

function fromRows(input: readonly ArrayLike<number>[] | ArrayLike<number>, name: string): Matrix<Float64Array> {
  const cellsOf = (row: number): ArrayLike<number> => {
    const cells = input[row]!;
    if (typeof cells !== "object" || cells === null) return [cells];
    if (isSize(cells.length)) return cells;
    throw new InputError("BAD_MATRIX", `Row [${row}] of ${name} is not a list. Give each row as a list of numbers.`);
  };
  const rows = input.length;
  if (!isSize(rows)) throw new InputError("BAD_MATRIX", `${name} is not a list. Give a list of rows of numbers.`);
  const cols = rows === 0 ? 0 : cellsOf(0).length;
  const data = new Float64Array(rows * cols);
  for (let row = 0; row < rows; row++) {
    const cells = cellsOf(row);
    if (cells.length !== cols)
      throw new InputError(
        "BAD_MATRIX",
        `${name} has ${counted(cells.length, "value")} in row [${row}] but ${cols} in row [0]. Give every row the same length.`,
      );
    for (let col = 0; col < cols; col++) {
      // A typed array would turn null into 0 and "3" into 3.
      if (typeof cells[col] !== "number") throw notFinite(name, row, col, cells[col]);
      data[row * cols + col] = cells[col]!;
    }
  }
  return { rows, cols, data };
}

/** One row, as a view on the matrix's own memory. */
export function rowOf<Data extends FloatArray>(matrix: Matrix<Data>, row: number): Data {
  if (!isSize(row) || row >= matrix.rows)
    throw new InputError("BAD_ROW", `There is no row [${row}] in a matrix of ${counted(matrix.rows, "row")}.`);
  return matrix.data.subarray(row * matrix.cols, (row + 1) * matrix.cols) as Data;
}

export function toRows(matrix: Matrix): number[][] {
  return Array.from({ length: matrix.rows }, (_, row) => Array.from(rowOf(matrix, row)));
}

/** A copy of the given rows, in the given order and the matrix's own precision. */
export function takeRows<Data extends FloatArray>(matrix: Matrix<Data>, rows: ArrayLike<number>): Matrix<Data> {
  const { cols } = matrix;
  const data = new (matrix.data.constructor as new (length: number) => Data)(rows.length * cols);
  for (let at = 0; at < rows.length; at++) data.set(rowOf(matrix, rows[at]!), at * cols);
  return { rows: rows.length, cols, data };
}
