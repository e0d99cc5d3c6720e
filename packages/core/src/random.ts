import { InputError } from "./errors.js";

/** 64 bits, as two unsigned words, that determine a stream of draws. Use a key once; derive more with `deriveKey`. */
export type Key = readonly [number, number];

/** A bijection on 32 bits in which each input bit flips about half of the output (constants: Wellons's lowbias32). */
export function mixBits(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x7feb352d);
  word = Math.imul(word ^ (word >>> 15), 0x846ca68b);
  return (word ^ (word >>> 16)) >>> 0;
}

/** For a fixed word this is a bijection on keys, so two different keys never merge. */
function absorb([first, second]: Key, word: number): Key {
  const next = mixBits((first ^ mixBits(second + word)) + 0x9e3779b9);
  return [next, mixBits(second + next)];
}

function absorbInteger(key: Key, value: number): Key {
  if (!Number.isSafeInteger(value)) {
    const seen = typeof value === "number" ? value : `the ${typeof value} ${String(value)}`;
    throw new InputError("BAD_SEED", `A seed or key label must be a whole number below 2^53, not ${seen}.`);
  }
  return absorb(absorb(key, value >>> 0), Math.floor(value / 2 ** 32) >>> 0);
}

export function createKey(seed: number): Key {
  return absorbInteger([0x243f6a88, 0x85a308d3], seed);
}

/** The key that a `seed` option stands for. */
export function toKey(seed: number | Key = 0): Key {
  if (typeof seed !== "object") return createKey(seed);
  if (seed?.length === 2 && seed.every(Number.isInteger)) return [seed[0], seed[1]];
  throw new InputError("BAD_SEED", `seed is ${JSON.stringify(seed)}. Give a whole number, or a key from createKey.`);
}

/** An independent key for each path of labels, such as `deriveKey(key, "batch", 7)`. */
export function deriveKey(key: Key, ...labels: readonly (string | number)[]): Key {
  for (const label of labels) {
    if (typeof label === "number") key = absorbInteger(absorb(key, 0), label);
    else {
      key = absorb(key, label.length + 1);
      for (let at = 0; at < label.length; at++) key = absorb(key, label.charCodeAt(at));
    }
  }
  return key;
}

/** The 32 bits at one place of a key's stream. Places are independent, so they can be computed in any order. */
export function randomBits(key: Key, index: number): number {
  return mixBits(mixBits(index + key[0]) ^ key[1]);
}

const uniformAt = (key: Key, index: number): number => (randomBits(key, index) + 0.5) / 2 ** 32;

/** Successive draws from one key. */
export interface RandomStream {
  /** Uniform on (0, 1), both ends left out. */
  uniform(): number;
  normal(): number;
  /** Uniform on 0 to `bound - 1`. */
  integer(bound: number): number;
}

export function randomStream(key: Key): RandomStream {
  let index = 0;
  const uniform = (): number => uniformAt(key, index++);
  return {
    uniform,
    normal: () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform()),
    integer(bound) {
      if (!Number.isInteger(bound) || bound < 1 || bound > 2 ** 32)
        throw new InputError("BAD_OPTION", `bound is ${String(bound)}. Give a whole number from 1 to 2^32.`);
      return Math.floor(uniform() * bound);
    },
  };
}

/** 0 to `length - 1` in a uniformly random order. */
export function permutation(key: Key, length: number): Int32Array {
  if (!Number.isSafeInteger(length) || length < 0)
    throw new InputError("BAD_OPTION", `length is ${String(length)}. Give a whole number, 0 or more.`);
  const order = new Int32Array(length);
  for (let next = 0; next < length; next++) {
    const place = Math.floor(uniformAt(key, next) * (next + 1));
    order[next] = order[place]!;
    order[place] = next;
  }
  return order;
}
