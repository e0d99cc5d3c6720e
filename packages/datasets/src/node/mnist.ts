import { createHash } from "node:crypto";
import { deriveKey, type HostTensor, InputError, type Key } from "@shiftwise/core";
import { frameMask, type Images, paintDecoy, PATCH_SIDE } from "../images/decoy.js";
import { parseIdx } from "../images/idx.js";
import { unzipped } from "../read/gzip.js";
import { type DataSet, findDataFile } from "./data-folders.js";
import { readBytes } from "./files.js";

/** Of the unpacked files, since copies differ in how they were compressed. */
const MD5 = {
  "train-images-idx3-ubyte": "6bbc9ace898e44ae57da46a324031adb",
  "train-labels-idx1-ubyte": "a25bea736e30d166cdddb491f175f624",
  "t10k-images-idx3-ubyte": "2646ac647ad5339dbf082846283269ea",
  "t10k-labels-idx1-ubyte": "27ae3e4e09519cfbb04c329615203637",
} as const;

const MNIST: DataSet = {
  title: "MNIST",
  folder: "mnist",
  files: Object.keys(MD5),
  url: "http://yann.lecun.com/exdb/mnist/ or its mirror https://github.com/fgnt/mnist",
};

async function readChecked(file: keyof typeof MD5): Promise<HostTensor> {
  const path = findDataFile(MNIST, file);
  const bytes = unzipped(await readBytes(path), path);
  const digest = createHash("md5").update(bytes).digest("hex");
  if (digest !== MD5[file])
    throw new InputError(
      "DAMAGED_FILE",
      `${path} is not MNIST's file: unpacked, its MD5 is ${digest} and not ${MD5[file]}. ` +
        `Download it again from ${MNIST.url}.`,
    );
  return parseIdx(bytes, path);
}

async function readSplit(split: "train" | "t10k"): Promise<Images> {
  const pixels = await readChecked(`${split}-images-idx3-ubyte`);
  const labels = await readChecked(`${split}-labels-idx1-ubyte`);
  const [rows, height, width] = pixels.shape as [number, number, number];
  const data = new Float32Array(pixels.data.length);
  for (let at = 0; at < data.length; at++) data[at] = pixels.data[at]! / 255;
  return { x: { rows, cols: height * width, data }, y: new Int32Array(labels.data), height, width };
}

/** The 60,000 training and 10,000 test digits of LeCun, Cortes and Burges, from `mnist/` under `SHIFTWISE_DATA`. */
export async function loadMnist(): Promise<{ train: Images; test: Images }> {
  return { train: await readSplit("train"), test: await readSplit("t10k") };
}

/** MNIST with patches that give the label away in `train` and are random in `test`. `mask` is 1 on their frame. */
export async function loadDecoyMnist(key: Key): Promise<{ train: Images; test: Images; mask: Float32Array }> {
  const { train, test } = await loadMnist();
  return {
    train: paintDecoy(train, "by-label", deriveKey(key, "train")),
    test: paintDecoy(test, "random", deriveKey(key, "test")),
    mask: frameMask(train.height, train.width, PATCH_SIDE),
  };
}
