import { checkOption, InputError, type Key, type Matrix, randomStream } from "@shiftwise/core";
import { LIMITS } from "@shiftwise/table";
import type { Images } from "../images/decoy.js";

/** A shape's width at a depth from 0 (its top) to 1 (its bottom), as a share of its box. */
const WIDTHS = {
  square: (): number => 1,
  disc: (depth: number): number => 2 * Math.sqrt(depth * (1 - depth)),
  triangle: (depth: number): number => depth,
};
const [SMALLEST, LARGEST] = [0.2, 0.4];
const STRIPS_PER_LINE = 4;

export type SpriteShape = keyof typeof WIDTHS;

export interface SpriteOptions {
  /** How many images. @default 1000 */
  readonly rows?: number;
  /** Their height and width in pixels. @default 16 */
  readonly side?: number;
  /** With two or more, the shape is a fourth factor. @default ["square"] */
  readonly shapes?: readonly SpriteShape[];
}

/** `y` is each sprite's place in `shapes`. */
export interface Sprites extends Images {
  /** `[images, factors]`. `x` and `y` (the centre, from the top left) and `scale` (the width) are shares of the side. */
  readonly factors: Matrix<Float64Array>;
  readonly factorNames: readonly string[];
}

/**
 * One white shape on black in each image, after dSprites (Matthey et al., 2017). The factors are uniform and independent,
 * and no sprite crosses the border. A pixel's value is the share of it that the shape covers.
 */
export function sprites(key: Key, { rows = 1000, side = 16, shapes = ["square"] }: SpriteOptions = {}): Sprites {
  const pixels = checkOption("side", side, "count") ** 2;
  if (checkOption("rows", rows, "count") * pixels > LIMITS.cells)
    throw new InputError("BAD_OPTION", `${rows} images of ${pixels} pixels exceed ${LIMITS.cells}. Ask for fewer.`);
  if (shapes.length === 0 || !shapes.every((shape) => Object.hasOwn(WIDTHS, shape)))
    throw new InputError(
      "BAD_OPTION",
      `shapes is ${JSON.stringify(shapes)}. Give one or more of ${Object.keys(WIDTHS).join(", ")}.`,
    );
  const factorNames = ["x", "y", "scale", ...(shapes.length > 1 ? ["shape"] : [])];
  const cols = factorNames.length;
  const random = randomStream(key);
  const between = (low: number, high: number): number => low + (high - low) * random.uniform();
  const position = (): number => between(LARGEST / 2, 1 - LARGEST / 2);

  const data = new Float32Array(rows * pixels);
  const factors = new Float64Array(rows * cols);
  const labels = new Int32Array(rows);
  for (let row = 0; row < rows; row++) {
    const [x, y, scale, shape] = [position(), position(), between(SMALLEST, LARGEST), random.integer(shapes.length)];
    factors.set([x, y, scale, shape].slice(0, cols), row * cols);
    labels[row] = shape;
    const box = { middle: x * side, top: (y - scale / 2) * side, size: scale * side };
    paint(data.subarray(row * pixels, (row + 1) * pixels), side, shapes[shape]!, box);
  }
  const x = { rows, cols: pixels, data };
  return { x, y: labels, height: side, width: side, factors: { rows, cols, data: factors }, factorNames };
}

/** Cuts the shape into thin level strips and adds each one's area to the pixels under it. Exact for a square. */
function paint(
  image: Float32Array,
  side: number,
  shape: SpriteShape,
  { middle, top, size }: { middle: number; top: number; size: number },
): void {
  for (let line = 0; line < side; line++) {
    const from = Math.max(line, top);
    const height = overlap(line, top, top + size) / STRIPS_PER_LINE;
    if (height === 0) continue;
    for (let strip = 0; strip < STRIPS_PER_LINE; strip++) {
      const half = (size * WIDTHS[shape]((from + (strip + 0.5) * height - top) / size)) / 2;
      for (let column = Math.floor(middle - half); column < middle + half; column++)
        image[line * side + column]! += height * overlap(column, middle - half, middle + half);
    }
  }
}

/** How much of the pixel that starts at `start` lies between `low` and `high`. */
const overlap = (start: number, low: number, high: number): number =>
  Math.max(0, Math.min(start + 1, high) - Math.max(start, low));
