import { deriveKey, type Key, keyOfDraw, randomFloats } from "@shiftwise/core";

/** The random numbers of one drawn network. The labels name their use, as those of `subkey` do in training. */
export type Random = (
  distribution: "uniform" | "normal",
  count: number,
  ...labels: (string | number)[]
) => Float32Array;

/** What a draw's key gives to its posterior or to its network: the same numbers as on the training side. */
export function randomOf(key: Key, part: "posterior" | "network"): Random {
  return (distribution, count, ...labels) =>
    randomFloats(keyOfDraw(key, deriveKey([0, 0], part, ...labels)), count, distribution);
}
