import { deriveKey, type Key, permutation } from "@shiftwise/core";
import { groupRows, mean, upTo } from "@shiftwise/core/statistics";

export interface Fold {
  readonly kept: Int32Array;
  readonly heldOut: Int32Array;
  /** If the held-out rows are the later ones. */
  readonly origin?: Origin;
}

interface Origin {
  /** The last time that is kept, its feature, and how far a trend is followed past it. */
  readonly time: number;
  readonly feature: number;
  readonly reach?: number;
  /** A factor on the held-out rows' weights, under which all origins count alike. */
  readonly say: number;
}

/** Fewer rows than this cannot choose between candidates, and only check the noise of the middle one. */
export const LEAST_ROWS = 20;
/** Fewer target labels than this cannot make a model by themselves. */
export const LEAST_LABELS = 6;
export const MOST_HELD_OUT = 2000;
const HELD_OUT = { share: 0.2, wanted: 80 };
const DOMAIN_FOLDS = 4;
const STAND_IN = { share: 0.25, leastRows: 100 };

const without = (order: Int32Array, isHeldOut: (row: number, place: number) => boolean): Fold => ({
  heldOut: order.filter(isHeldOut).subarray(0, MOST_HELD_OUT),
  kept: order.filter((row, place) => !isHeldOut(row, place)),
});

/** The rows in random order, and a random place for each, from 0 to `rows`, which the rows of a group share. */
function shuffle(rows: number, key: Key, groups?: Float64Array): { order: Int32Array; middles: Float64Array } {
  const order = permutation(key, rows);
  const middles = new Float64Array(rows);
  const members = groups ? groupRows(groups) : undefined;
  if (!members) order.forEach((row, place) => (middles[row] = place));
  else
    permutation(key, members.length).reduce((start, at) => {
      for (const row of members[at]!) middles[row] = start + (members[at]!.length - 1) / 2;
      return start + members[at]!.length;
    }, 0);
  return { order, middles };
}

export const isJudgeable = ({ kept, heldOut }: Fold): boolean =>
  kept.length >= LEAST_ROWS && heldOut.length >= LEAST_ROWS / 2;

const hasBothParts = ({ kept, heldOut }: Fold): boolean => kept.length > 0 && heldOut.length > 0;

/**
 * Disjoint held-out parts: one, or more where one would be too small to judge by. Under weights, a row counts as
 * `effectiveShare` of one. The rows of one of the `groups` stay together, and count as one.
 */
export function randomFolds(rows: number, key: Key, effectiveShare = 1, groups?: Float64Array): Fold[] {
  if (rows < 1 / HELD_OUT.share) return [];
  const { order, middles } = shuffle(rows, key, groups);
  const units = groups ? new Set(groups).size : rows;
  const size = Math.min((MOST_HELD_OUT * rows) / units, Math.floor(rows * HELD_OUT.share));
  const count = Math.min(
    rows < LEAST_ROWS || groups ? 5 : 3,
    Math.ceil((HELD_OUT.wanted * rows) / (effectiveShare * size * units)),
  );
  return upTo(count)
    .map((fold) => without(order, (row) => Math.floor(middles[row]! / size) === fold))
    .filter(hasBothParts);
}

/** Each row's fold, when the rows or their groups are dealt into `count` in a random order. */
export function dealt(rows: number, count: number, key: Key, groups?: Float64Array): Int32Array {
  const [folds, places] = [new Int32Array(rows), new Map<number, number>()];
  permutation(key, rows).forEach((row, at) => {
    if (groups && !places.has(groups[row]!)) places.set(groups[row]!, places.size);
    folds[row] = (groups ? places.get(groups[row]!)! : at) % count;
  });
  return folds;
}

/** Every row is held out once, with its group. A lone row leaves nothing to train on. */
export function crossFolds(rows: number, count: number, key: Key, groups?: Float64Array): Fold[] {
  const [order, folds] = [permutation(key, rows), dealt(rows, count, key, groups)];
  return upTo(new Set(folds).size).map((fold) => without(order, (row) => folds[row] === fold));
}

/** Whole domains are held out, dealt from the largest into the emptiest fold. A fold must leave enough to train on. */
export function domainFolds(domains: Float64Array, key: Key): Fold[] {
  const sizes = new Map<number, number>();
  for (const domain of domains) sizes.set(domain, (sizes.get(domain) ?? 0) + 1);
  const filled = new Array<number>(Math.min(DOMAIN_FOLDS, sizes.size)).fill(0);
  const foldOf = new Map<number, number>();
  for (const [domain, size] of [...sizes].sort((first, second) => second[1] - first[1])) {
    const emptiest = filled.indexOf(Math.min(...filled));
    foldOf.set(domain, emptiest);
    filled[emptiest]! += size;
  }
  const order = permutation(deriveKey(key, "domains"), domains.length);
  return upTo(filled.length)
    .map((fold) => without(order, (row) => foldOf.get(domains[row]!) === fold))
    .filter(isJudgeable);
}

/** The rows that are most like the target's stand in for it, so that predicting them takes a step in its direction. */
export function standInFold(likeness: Float64Array, key: Key, groups?: Float64Array): Fold[] {
  if (likeness.length < STAND_IN.leastRows) return [];
  const shared = likeness.slice();
  for (const rows of groups ? groupRows(groups) : []) {
    const centre = mean(rows.map((row) => likeness[row]!));
    for (const row of rows) shared[row] = centre;
  }
  const order = permutation(deriveKey(key, "stand-in"), likeness.length);
  const count = Math.floor(STAND_IN.share * order.length);
  const unitOf = (row: number): number => groups?.[row] ?? row;
  const nearest = new Set(
    Array.from(order.toSorted((first, second) => shared[second]! - shared[first]!).subarray(0, count), unitOf),
  );
  return [without(order, (row) => nearest.has(unitOf(row)))].filter(hasBothParts);
}
