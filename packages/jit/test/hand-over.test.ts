import { expect, test } from "vitest";
import { createControl, lead, work } from "../src/threads/hand-over.js";

test("the caller alone runs every part once, in order, after its other work", () => {
  const [control, seen] = [createControl(), [] as string[]];
  const stages = [["a"], ["b", "c", "d"], ["e"], ["f", "g"]].map((names) => names.map((name) => () => seen.push(name)));
  for (const step of ["1", "2"]) lead(control, stages, () => seen.push(step));
  expect(seen.join("")).toBe("1abcdefg2abcdefg");
});

test("a step that the helper has begun does not look finished, and its failure reaches the caller", () => {
  const [control, words] = [createControl(), [] as number[]];
  const look = (): void => void words.push(control[0]);
  const fail = (): never => {
    throw new RangeError("A trap.");
  };
  const stages = [[look], [look], [look, look], [fail]];
  const asHelper = (): void => expect(() => work(control, stages, true)).toThrow(RangeError);
  expect(() => lead(control, stages, asHelper)).toThrow("failed in the middle of a step");
  expect(words.map((word) => word > 0)).toEqual([true, true, true, true]);
});
