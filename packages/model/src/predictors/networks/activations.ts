export const softplus = (x: number): number => Math.max(x, 0) + Math.log1p(Math.exp(-Math.abs(x)));

/** Abramowitz and Stegun's formula 7.1.26, whose error of 1.5e-7 is that of float32. */
function erf(x: number): number {
  const t = 1 / (1 + 0.3275911 * Math.abs(x));
  const series = t * (0.254829592 + t * (-0.284496736 + t * (1.421413741 + t * (-1.453152027 + t * 1.061405429))));
  return Math.sign(x) * (1 - series * Math.exp(-x * x));
}

/** `relu` needs no function, since the dense kernel applies it. */
export const ACTIVATIONS: Readonly<Record<string, ((x: number) => number) | undefined>> = {
  relu: undefined,
  tanh: Math.tanh,
  softplus,
  gelu: (x) => 0.5 * x * (1 + erf(x * Math.SQRT1_2)),
};
