import { gzipSync } from "node:zlib";
import { createKey, rowOf } from "@shiftwise/core";
import { describe, expect, test } from "vitest";
import { addDecoy, frameMask, type Images, parseIdx } from "../src/index.js";
import { refusal } from "./support.js";

describe("parseIdx", () => {
  const BYTES = Uint8Array.of(0, 0, 8, 2, 0, 0, 0, 2, 0, 0, 0, 3, 1, 2, 3, 4, 5, 255);

  test("reads bytes, gzipped or not", () => {
    const tensor = { shape: [2, 3], data: Uint8Array.of(1, 2, 3, 4, 5, 255) };
    expect(parseIdx(BYTES)).toEqual(tensor);
    expect(parseIdx(gzipSync(BYTES))).toEqual(tensor);
  });

  test.each([
    [0x09, [0xfe], -2],
    [0x0b, [0xff, 0x00], -256],
    [0x0c, [0, 1, 0, 0], 65536],
    [0x0d, [0x3f, 0xc0, 0, 0], 1.5],
    [0x0e, [0xc0, 0x04, 0, 0, 0, 0, 0, 0], -2.5],
  ])("reads big-endian type %d", (type, bytes, value) => {
    expect([...parseIdx(Uint8Array.of(0, 0, type, 1, 0, 0, 0, 1, ...bytes)).data]).toEqual([value]);
  });

  test("refuses a cut, padded, lying or foreign file", () => {
    const files = [
      ...Array.from(BYTES, (_, length) => BYTES.subarray(0, length)),
      Uint8Array.of(...BYTES, 0),
      BYTES.with(4, 255).with(8, 255),
      BYTES.with(2, 7),
      Uint8Array.of(0, 0, 0x0d, 1, 0, 0, 0, 1, 0x7f, 0xc0, 0, 0),
    ];
    for (const file of files) expect(refusal(() => parseIdx(file, "x.idx"))).toMatch(/^DAMAGED_FILE: x.idx/);
  });
});

describe("decoys", () => {
  const [count, height, width] = [400, 10, 12];
  const blank: Images = {
    x: { rows: count, cols: height * width, data: new Float32Array(count * height * width) },
    y: Int32Array.from({ length: count }, (_, image) => image % 10),
    height,
    width,
  };
  const patchesOf = ({ x }: Images) =>
    Array.from({ length: count }, (_, image) => {
      const pixels = [...rowOf(x, image)];
      const places = pixels.flatMap((shade, at) => (shade > 0 ? [at] : []));
      return { places, shade: pixels[places[0]!]! };
    });

  test("a patch fills one corner, in the label's shade", () => {
    const patches = patchesOf(addDecoy(blank, "by-label", createKey(1)));
    const offsets = [0, 1, 2, 3].flatMap((row) => [0, 1, 2, 3].map((col) => row * width + col));
    patches.forEach(({ places, shade }, image) => {
      expect(places.map((at) => at - places[0]!)).toEqual(offsets);
      expect(shade).toBeCloseTo((255 - 25 * (image % 10)) / 255, 6);
    });
    expect(new Set(patches.map(({ places }) => places[0]))).toEqual(new Set([0, 8, 72, 80]));
    expect(blank.x.data.every((shade) => shade === 0)).toBe(true);
  });

  test("random shades follow the key and not the label", () => {
    const decoyed = addDecoy(blank, "random", createKey(1));
    const shades = patchesOf(decoyed).map(({ shade }) => shade);
    expect(shades.reduce((sum, shade) => sum + shade) / count).toBeCloseTo(0.5, 1);
    expect(addDecoy({ ...blank, y: blank.y.toReversed() }, "random", createKey(1)).x).toEqual(decoyed.x);
    expect(addDecoy(blank, "random", createKey(2)).x.data).not.toEqual(decoyed.x.data);
    expect(addDecoy(addDecoy(blank, "by-label", createKey(1)), "random", createKey(1)).x).toEqual(decoyed.x);
  });

  test("images that do not fit are refused", () => {
    expect(refusal(() => addDecoy({ ...blank, width: 11 }, "random", createKey(1)))).toMatch(/^SHAPE_MISMATCH/);
    expect(refusal(() => addDecoy({ ...blank, y: blank.y.with(3, 11) }, "by-label", createKey(1)))).toMatch(/y\[3\]/);
  });

  test("the frame", () => {
    expect([...frameMask(3, 4, 1)]).toEqual([1, 1, 1, 1, 1, 0, 0, 1, 1, 1, 1, 1]);
    expect(frameMask(28, 28, 4).reduce((sum, value) => sum + value)).toBe(28 * 28 - 20 * 20);
    expect([...frameMask(9, 1, 3)]).toEqual(Array(9).fill(1));
  });
});
