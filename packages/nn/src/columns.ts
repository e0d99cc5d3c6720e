import { type AnyMatrix, denseRows, InputError, isSparse, type Matrix, type SparseMatrix } from "@shiftwise/core";

/** Each column's mean and standard deviation. A constant column gets a scale of 1, so that it can divide. */
export function columnMoments(matrix: AnyMatrix): { centre: number[]; scale: number[] } {
  const { rows } = matrix;
  // Sums run over differences from the first row, so a large offset costs no precision.
  const { data } = denseRows(matrix, 0, Math.min(1, rows));
  const { sums, squares } = isSparse(matrix) ? sparseSums(matrix, data) : denseSums(matrix);
  const underflowed = squares.findIndex((square, col) => square < 1e-280 && sums[col] !== 0);
  if (underflowed >= 0)
    throw new InputError(
      "TOO_SMALL",
      `Values such as ${data[underflowed]} differ too little to be squared. Use a smaller unit.`,
    );
  return {
    centre: Array.from(sums, (sum, col) => data[col]! + sum / rows),
    scale: Array.from(sums, (sum, col) => Math.sqrt(squares[col]! / rows - (sum / rows) ** 2) || 1),
  };
}

type Sums = Record<"sums" | "squares", Float64Array>;

function denseSums({ rows, cols, data }: Matrix): Sums {
  const sums = new Float64Array(cols);
  const squares = new Float64Array(cols);
  // Four rows a turn share the loads and stores of each column's sums.
  for (let first = 0; first < rows * cols; first += 4 * cols) {
    // The first row stands in for those past the end, since it adds nothing.
    const second = first + cols < data.length ? first + cols : 0;
    const third = first + 2 * cols < data.length ? first + 2 * cols : 0;
    const fourth = first + 3 * cols < data.length ? first + 3 * cols : 0;
    for (let col = 0; col < cols; col++) {
      const origin = data[col]!;
      const a = data[first + col]! - origin;
      const b = data[second + col]! - origin;
      const c = data[third + col]! - origin;
      const d = data[fourth + col]! - origin;
      sums[col] = sums[col]! + a + b + c + d;
      squares[col] = squares[col]! + a * a + b * b + c * c + d * d;
    }
  }
  return { sums, squares };
}

function sparseSums({ rows, cols, columns, values }: SparseMatrix, first: Matrix["data"]): Sums {
  const sums = new Float64Array(cols);
  const squares = new Float64Array(cols);
  const zeros = new Float64Array(cols).fill(rows);
  columns.forEach((col, at) => {
    const difference = values[at]! - first[col]!;
    sums[col]! += difference;
    squares[col]! += difference * difference;
    zeros[col]!--;
  });
  return {
    sums: sums.map((sum, col) => sum - zeros[col]! * first[col]!),
    squares: squares.map((square, col) => square + zeros[col]! * first[col]! ** 2),
  };
}
