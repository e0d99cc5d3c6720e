import { takeRows } from "@shiftwise/core";
import type { Images } from "../images/decoy.js";
import { rotateImages } from "../images/rotate.js";
import { loadMnist } from "./mnist.js";

export interface RotatedImages extends Images {
  /** Anticlockwise. */
  readonly degrees: number;
}

const ANGLES = [0, 15, 30, 45, 60, 75];
const PER_CLASS = 100;

/** MNIST-r (Ghifary et al., 2015): a split's first 100 images of each digit, at 0° to 75° in steps of 15°. */
export async function loadRotatedMnist(split: "train" | "test" = "test"): Promise<RotatedImages[]> {
  const all = (await loadMnist())[split];
  const taken = new Int32Array(10);
  const rows = [...all.y.keys()].filter((row) => taken[all.y[row]!]!++ < PER_CLASS);
  const chosen = { ...all, x: takeRows(all.x, rows), y: Int32Array.from(rows, (row) => all.y[row]!) };
  return ANGLES.map((degrees) => ({ ...rotateImages(chosen, degrees), degrees }));
}
