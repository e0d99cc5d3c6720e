import erfc from "@stdlib/math-base-special-erfc";
import { expect, test } from "vitest";
import { normalCdf } from "../src/normal.js";

test("the normal CDF matches stdlib's erfc, relatively, down to the end of float64", () => {
  let worst = 0;
  for (let z = -37; z < 9; z += 0.0013) {
    // Rounding z / √2 or z² already costs about z² units in the last place.
    worst = Math.max(worst, Math.abs(normalCdf(z) / (0.5 * erfc(-z * Math.SQRT1_2)) - 1) / (1 + z * z));
  }
  expect(worst).toBeLessThan(1e-15);
  expect([-Infinity, -1e200, 0, 1e200, Infinity].map(normalCdf)).toEqual([0, 0, 0.5, 1, 1]);
});
