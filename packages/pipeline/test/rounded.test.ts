import { createKey, randomStream } from "@shiftwise/core";
import { expect, test } from "vitest";
import { rounded } from "../src/output/rounded.js";

test("rounding to eight digits agrees with toPrecision, at halves and at every size", () => {
  const random = randomStream(createKey(1));
  const edges = [0, -0, 1, 0.99999999999, 99999999.5, 1e8, 1e21, 5e-324, Number.MAX_VALUE, Infinity, NaN];
  const halves = Array.from({ length: 20_000 }, () => Number(`${1e7 + random.integer(9e7)}5e-${random.integer(25)}`));
  const others = Array.from({ length: 20_000 }, () => random.normal() * 10 ** (random.integer(50) - 30));
  const wrong = [...edges, ...halves, ...others].filter(
    (value) => !Object.is(rounded(value), Number(value.toPrecision(8))),
  );
  expect(wrong).toEqual([]);
});
