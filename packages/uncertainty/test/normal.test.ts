import erfc from "@stdlib/math-base-special-erfc";
import { expect, test } from "vitest";
import { sumCdfs } from "../src/mixture-cdf.js";
import { normalCdf, normalDensity } from "../src/normal.js";

test("the normal CDF matches stdlib's erfc, relatively, down to the end of float64", () => {
  let worst = 0;
  for (let z = -37; z < 9; z += 0.0013) {
    // Rounding z / √2 or z² already costs about z² units in the last place.
    worst = Math.max(worst, Math.abs(normalCdf(z) / (0.5 * erfc(-z * Math.SQRT1_2)) - 1) / (1 + z * z));
  }
  expect(worst).toBeLessThan(1e-15);
  expect([-Infinity, -1e200, 0, 1e200, Infinity].map(normalCdf)).toEqual([0, 0, 0.5, 1, 1]);
});

test("a mixture's table keeps 13 digits of the CDF, and 10 of the density", () => {
  const [standard, sums] = [{ means: Float64Array.of(0), sds: Float64Array.of(1) }, new Float64Array(3)];
  let [ofCdf, ofDensity] = [0, 0];
  for (let z = -9; z < 9; z += 0.0013) {
    sumCdfs(standard, z, 1, sums);
    ofCdf = Math.max(ofCdf, Math.abs(sums[0] / (0.5 * erfc(-z * Math.SQRT1_2)) - 1));
    ofDensity = Math.max(ofDensity, Math.abs(sums[1] / normalDensity(z) - 1));
  }
  expect(ofCdf).toBeLessThan(1e-13);
  expect(ofDensity).toBeLessThan(1e-10);
});
