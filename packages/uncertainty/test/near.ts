import { expect } from "vitest";

/** Matches a list of numbers to `digits` decimal places. */
export const near = (values: readonly number[], digits = 10): unknown[] =>
  values.map((value) => expect.closeTo(value, digits));
