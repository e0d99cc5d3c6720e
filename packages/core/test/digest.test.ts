import fc from "fast-check";
import { expect, test } from "vitest";
import { digestOf } from "../src/index.js";

test("any changed byte of an array changes the digest, and the memory around it does not", () => {
  const arrays = fc.uint8Array({ minLength: 1, maxLength: 40 });
  fc.assert(
    fc.property(arrays, fc.nat(), fc.integer({ min: 1, max: 255 }), (bytes, place, flip) => {
      const at = place % bytes.length;
      expect(digestOf({ bytes: bytes.with(at, bytes[at] ^ flip) })).not.toBe(digestOf({ bytes }));
      expect(digestOf({ bytes: Uint8Array.of(flip, ...bytes).subarray(1) })).toBe(digestOf({ bytes }));
    }),
    { seed: 1 },
  );
});

test("order, length and nesting count", () => {
  const values = [
    undefined,
    0,
    "0",
    [0],
    [[0]],
    Int32Array.of(0),
    Int32Array.of(0, 0),
    Int32Array.of(0, 1),
    Int32Array.of(1, 0),
  ];
  expect(new Set(values.map(digestOf)).size).toBe(values.length);
});
