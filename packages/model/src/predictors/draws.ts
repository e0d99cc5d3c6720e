import { deriveKey, sizeOf } from "@shiftwise/core";
import type { Stack } from "./dense/steps.js";
import type { Architecture } from "./description.js";
import type { DomainVector, DrawSettings, Values } from "./networks/network.js";
import { type Noise, readNoise } from "./noise.js";
import type { Sampler } from "./posteriors/posterior.js";
import { damaged } from "./stored/fields.js";
import { type StoredMember, valuesOf } from "./stored/members.js";
import { randomOf } from "./stored/random.js";

/** A member whose tensors fit the architecture. */
export interface Member {
  readonly sampler: Sampler;
  /** The network's parameters that have no posterior. */
  readonly fixed: Values;
  /** All the network's parameters, given the flat weights. */
  readonly valuesWith: (weights: Float32Array) => Values;
  readonly noise?: Noise;
}

/** One network from the posterior. It serves all rows. */
export interface DrawnNetwork {
  readonly member: Member;
  stack(domain?: DomainVector): Stack;
}

export function checkMembers(architecture: Architecture, stored: readonly StoredMember[]): Member[] {
  const { network, posterior, description } = architecture;
  const bayesian = new Set(description.bayesian);
  // Where each Bayesian parameter starts and ends in the flat weights.
  const spans = new Map<string, readonly [number, number]>();
  let size = 0;
  for (const { name, shape } of network.parameters)
    if (bayesian.has(name)) spans.set(name, [size, (size += sizeOf(shape))]);
  const others = network.parameters.filter(({ name }) => !bayesian.has(name));
  return stored.map((member): Member => {
    const sampler = posterior.read(member.posterior, size);
    const arrays = new Map(others.map(({ name, shape }) => [name, valuesOf(member.fixed, name, shape)]));
    const fixed: Values = (name) => arrays.get(name) ?? damaged(`"${name}" cannot have a posterior`);
    return {
      sampler,
      fixed,
      valuesWith: (weights) => (name) => (spans.has(name) ? weights.subarray(...spans.get(name)!) : fixed(name)),
      noise: readNoise(architecture, member.fixed),
    };
  });
}

/**
 * The same networks as `drawNetworks` in `@shiftwise/nn` gives. It takes the members in turn, and each equally often:
 * `count` is rounded up to a multiple of their number, or of pairs.
 */
export function drawNetworks(architecture: Architecture, members: readonly Member[], count: number): DrawnNetwork[] {
  const { network, posterior, description } = architecture;
  const together = members[0]!.sampler.mirror ? 2 : 1;
  const rounds = posterior.pointMasses ? 1 : together * Math.ceil(count / members.length / together);
  // Each member's latest draw, which the next may mirror or repeat.
  const latest = new Map<Member, { weights: Float32Array; stackOf: (settings: DrawSettings) => Stack }>();
  return Array.from({ length: rounds * members.length }, (_, index): DrawnNetwork => {
    const member = members[index % members.length]!;
    const isMirrored = Math.floor(index / members.length) % together === 1;
    const key = deriveKey(description.key, isMirrored ? index - members.length : index);
    const earlier = latest.get(member);
    const weights = isMirrored
      ? member.sampler.mirror!(earlier!.weights)
      : member.sampler.draw(randomOf(key, "posterior"));
    const stackOf = weights === earlier?.weights ? earlier.stackOf : network.bind(member.valuesWith(weights));
    latest.set(member, { weights, stackOf });
    const settings = { random: randomOf(key, "network"), dropout: posterior.dropout ?? 0 };
    return { member, stack: (domain) => stackOf({ ...settings, domain }) };
  });
}
