import erfc from "@stdlib/math-base-special-erfc";

const PEAK_DENSITY = 1 / Math.sqrt(2 * Math.PI);

export const normalDensity = (z: number): number => PEAK_DENSITY * Math.exp(-0.5 * z * z);

export const normalCdf = (z: number): number => 0.5 * erfc(-z * Math.SQRT1_2);
