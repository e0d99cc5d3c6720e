import { InputError, type Matrix } from "@shiftwise/core";

/** Each column's mean and standard deviation. A constant column gets a scale of 1, so that it can divide. */
export function columnMoments({ rows, cols, data }: Matrix): { centre: number[]; scale: number[] } {
  // Sums run over differences from the first row, so a large offset costs no precision.
  const sums = new Float64Array(cols);
  const squares = new Float64Array(cols);
  for (let row = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++) {
      const difference = data[row * cols + col]! - data[col]!;
      sums[col]! += difference;
      squares[col]! += difference * difference;
    }
  }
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
