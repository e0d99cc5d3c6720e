import { expect, test } from "vitest";
import { rotateImages } from "../src/images/rotate.js";

const image = (side: number, data: number[]) => ({
  x: { rows: data.length / side ** 2, cols: side ** 2, data: Float32Array.from(data) },
  y: new Int32Array(data.length / side ** 2),
  height: side,
  width: side,
});
const near = (values: number[]) => values.map((value) => expect.closeTo(value, 5) as number);

test("a quarter turn takes each image's top right corner to its top left", () => {
  expect([...rotateImages(image(2, [1, 2, 3, 4, 5, 6, 7, 8]), 90).x.data]).toEqual(near([2, 4, 1, 3, 6, 8, 5, 7]));
});

test("a ramp turns exactly, since interpolation is linear", () => {
  const ramp = image(
    5,
    Array.from({ length: 25 }, (_, at) => at % 5),
  );
  const { data } = rotateImages(ramp, 30).x;
  // The centre, the pixel to its right, and the one above it.
  expect([data[12], data[13], data[7]]).toEqual(near([2, 2 + Math.sqrt(3) / 2, 2.5]));
});

test("an angle that is not a number is refused", () => {
  expect(() => rotateImages(image(1, [1]), NaN)).toThrow(/degrees is NaN/);
});
