import { cholesky, type Matrix, multiply, transpose } from "@shiftwise/core";
import type { Gaussian } from "@shiftwise/nn";

/**
 * A fixed Gaussian's inverse covariance, worked out once on the host in float64. On values divided by `scale` it is
 * `I - correctionᵀ correction` (Woodbury's identity), so no step has to invert anything.
 */
export interface Precision {
  /** `[rank, size]`. Absent for a diagonal Gaussian. */
  readonly correction?: Matrix<Float32Array>;
  /** What the factor adds to the covariance's log-determinant. */
  readonly factorLogDeterminant: number;
}

export function precisionOf({ scale, factor }: Gaussian): Precision {
  if (!factor) return { factorLogDeterminant: 0 };
  const { rows: rank, cols: size } = factor;
  const whitened = { ...factor, data: Float64Array.from(factor.data, (value, at) => value / scale[at % size]!) };
  const capacitance = multiply(whitened, transpose(whitened));
  for (let at = 0; at < rank; at++) capacitance.data[at * rank + at]! += 1;
  const factored = cholesky(capacitance);
  // L⁻¹ = Lᵀ (L Lᵀ)⁻¹
  const { data } = multiply(transpose(factored.lower), factored.solve(whitened));
  return { correction: { ...factor, data: Float32Array.from(data) }, factorLogDeterminant: factored.logDeterminant };
}
