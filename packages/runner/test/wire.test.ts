import fc from "fast-check";
import { expect, test } from "vitest";
import { fromWire, toWire } from "../src/node/wire.js";

const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(fc.double(), fc.string(), fc.boolean(), fc.constant(null)),
    fc.oneof(
      fc.float64Array({ size: "max", maxLength: 300 }),
      fc.int32Array().map((all) => all.subarray(1)),
    ),
    fc.array(tie("value"), { maxLength: 3 }),
    fc.dictionary(fc.constantFrom("$", "a", "hash", "entries"), tie("value"), { noNullPrototype: true }),
  ),
}));

test("any value comes back as it was, with its arrays inside or apart", () =>
  fc.assert(
    fc.asyncProperty(value, async (given) => {
      const stored = new Map();
      expect(await fromWire(toWire(given))).toEqual(given);
      expect(await fromWire(toWire(given, stored), async (hash) => stored.get(hash))).toEqual(given);
    }),
    { seed: 1 },
  ));

test("code is not sent, and no constructor but an array's is called", async () => {
  expect(() => toWire({ run() {} })).toThrow(/function/);
  await expect(fromWire('[{"$":"constructor"}]')).rejects.toMatchObject({ code: "BAD_JOB" });
});
