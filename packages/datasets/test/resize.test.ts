import { expect, test, vi } from "vitest";
import { cropImages, resizeImages } from "../src/index.js";
import { loadUsps } from "../src/node/index.js";

/** Two images, whose pixels count up from 0. */
const counting = (height: number, width: number) => ({
  x: { rows: 2, cols: height * width, data: new Float32Array(2 * height * width).map((_, at) => at) },
  y: Int32Array.of(3, 4),
  height,
  width,
});

test("a resized pixel is the mean of the area that it covers", () => {
  expect([...resizeImages(counting(2, 4), 1, 2).x.data]).toEqual([2.5, 4.5, 10.5, 12.5]);
  // Each half of three pixels has one of them and half of the middle one.
  const thirds = resizeImages(counting(1, 3), 1, 2).x.data;
  [1 / 3, 5 / 3, 10 / 3, 14 / 3].forEach((value, at) => expect(thirds[at]).toBeCloseTo(value, 5));
  expect([...resizeImages(counting(1, 2), 1, 4).x.data]).toEqual([0, 0, 1, 1, 2, 2, 3, 3]);
  expect(resizeImages(counting(5, 7), 5, 7)).toEqual(counting(5, 7));
});

test("a crop keeps the central pixels and the labels", () => {
  const { x, y, height, width } = cropImages(counting(3, 4), 1, 2);
  expect([[...x.data], [...y], height, width]).toEqual([[5, 6, 17, 18], [3, 4], 1, 2]);
});

test("bad sizes and missing files are refused by name", async () => {
  expect(() => cropImages(counting(3, 4), 4)).toThrow(/smaller crop/);
  expect(() => resizeImages(counting(3, 4), 0)).toThrow(/height is 0/);
  expect(() => resizeImages({ ...counting(3, 4), width: 5 }, 2)).toThrow(/x has 12 columns/);
  vi.stubEnv("SHIFTWISE_DATA", "");
  await expect(loadUsps()).rejects.toThrow(/USPS was not found/);
  vi.unstubAllEnvs();
});
