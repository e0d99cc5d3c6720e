import { subkey, tensorKey } from "@shiftwise/backend";
import { deriveKey, type Key } from "@shiftwise/core";
import type { Posterior, Snapshot } from "../posterior.js";
import { type Arrays, readBack, toTensors } from "../records.js";

/** One network from a fitted posterior, as plain memory. It serves all rows. */
export interface DrawnNetwork {
  readonly weights: Float32Array;
  readonly dropout?: number;
  readonly fixed: Arrays;
  /** For the network's own randomness, such as a dropout mask. */
  readonly key: Key;
}

/**
 * Draws equally often from each member, so `count` is rounded up to a multiple of their number, or of twice that with
 * antithetic pairs.
 */
export async function drawNetworks(
  posterior: Posterior,
  members: readonly Snapshot[],
  key: Key,
  count: number,
): Promise<DrawnNetwork[]> {
  const together = posterior.mirror ? 2 : 1;
  const rounds = posterior.pointMasses ? 1 : together * Math.ceil(count / members.length / together);
  const networks: DrawnNetwork[] = [];
  for (let index = 0; index < rounds * members.length; index++) {
    const member = members[index % members.length]!;
    const mirrored = posterior.mirror && Math.floor(index / members.length) % 2 === 1;
    const drawKey = deriveKey(key, mirrored ? index - members.length : index);
    let dropout: number | undefined;
    const { weights } = await readBack(() => {
      const tensors = toTensors(member.posterior);
      const drawn = posterior.draw(tensors, subkey(tensorKey(drawKey), "posterior"));
      const draw = mirrored ? posterior.mirror!(tensors, drawn) : drawn;
      dropout = draw.dropout;
      return { weights: draw.weights };
    });
    networks.push({ weights: weights!.data as Float32Array, dropout, fixed: member.fixed, key: drawKey });
  }
  return networks;
}
