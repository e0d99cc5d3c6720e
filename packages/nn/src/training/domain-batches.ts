import { denseRows, deriveKey, InputError, type Key, type RandomStream, randomStream } from "@shiftwise/core";
import type { PreparedRows } from "../data/rows.js";
import type { DomainNeeds } from "../networks/network.js";
import { type BatchSource, gatheredBatches } from "./batches.js";

/** The row numbers of each domain. Rows without ids are one domain. */
function rowsByDomain({ x, domains }: PreparedRows): number[][] {
  const ids = domains && denseRows(domains, 0, x.rows).data;
  const groups = new Map<number, number[]>();
  for (let row = 0; row < x.rows; row++) {
    const id = ids?.[row] ?? 0;
    if (!groups.has(id)) groups.set(id, []);
    groups.get(id)!.push(row);
  }
  return [...groups.values()];
}

export function checkDomains(source: PreparedRows, validation?: PreparedRows): void {
  if (source.y && rowsByDomain(source).length < 2)
    throw new InputError(
      "BAD_DOMAINS",
      `This network learns how domains differ, but the source has ${source.domains ? "only one" : "no domain ids"}. ` +
        "Give source.domains, with at least two domains.",
    );
  if (validation)
    throw new InputError(
      "BAD_OPTION",
      "This network cannot be scored on validation rows, which come without their domains' other rows. " +
        "Remove validation and holdOut, and hold out whole domains after fitting.",
    );
}

/**
 * Batches of K domains × M rows, domain after domain. A domain with fewer rows repeats them, with weight 0. The weights
 * make a batch's mean an unbiased estimate of the mean over all rows. `total` is the N of the loss.
 */
export function domainBatches(prepared: PreparedRows, needs: DomainNeeds, total: number, key: Key): BatchSource {
  const groups = rowsByDomain(prepared);
  const all = prepared.x.rows;
  const slots = Math.min(needs.domains, groups.length);
  const everyDomain = slots === groups.length;
  const largest = groups.reduce((most, { length }) => Math.max(most, length), 0);
  const width = Math.min(needs.rows, largest);
  // An equal mix of size-proportional and uniform sampling. That bounds the weight of a large domain, and still visits
  // a small one.
  const chances = groups.map(({ length }) => (everyDomain ? 1 / slots : (length / all + 1 / groups.length) / 2));
  let sum = 0;
  const ends = chances.map((chance) => (sum += chance));

  const picked = new Int32Array(slots * width);
  const gathered = gatheredBatches(prepared, picked.length, (_, at) => picked[at]!);
  const weights = new Float32Array(picked.length);
  const mask = new Float32Array(picked.length);
  const shares = new Float32Array(slots);

  return {
    shapes: { ...gathered.shapes, weights: [picked.length, 1], "sets/mask": [slots, width], "sets/shares": [slots] },
    at(step) {
      const random = randomStream(deriveKey(key, step));
      for (let slot = 0, domain = 0; slot < slots; slot++) {
        // Stratified sampling: one draw from each of K equal slices of the cumulative probability.
        const point = (slot + (everyDomain ? 0.5 : random.uniform())) / slots;
        while (domain < groups.length - 1 && ends[domain]! < point) domain++;
        const rows = groups[domain]!;
        const drawn = Math.min(width, rows.length);
        const inverseProbability = 1 / (slots * chances[domain]!);
        shares[slot] = inverseProbability / total;
        picked.set(sampleRows(rows, width, random), slot * width);
        mask
          .subarray(slot * width, (slot + 1) * width)
          .fill(0)
          .fill(1, 0, drawn);
        weights.fill(
          ((inverseProbability * rows.length) / drawn) * (picked.length / all),
          slot * width,
          (slot + 1) * width,
        );
      }
      const fields = gathered.at(step);
      weights.forEach((scale, at) => (weights[at] = scale * mask[at]! * (fields.weights?.[at] ?? 1)));
      return { ...fields, weights, "sets/mask": mask, "sets/shares": shares };
    },
  };
}

/** `count` of the rows, without replacement until they run out, in time that does not grow with their number. */
function sampleRows(rows: readonly number[], count: number, random: RandomStream): number[] {
  if (rows.length <= count) return Array.from({ length: count }, (_, at) => rows[at % rows.length]!);
  const swapped = new Map<number, number>();
  return Array.from({ length: count }, (_, at) => {
    const other = at + random.integer(rows.length - at);
    const drawn = swapped.get(other) ?? other;
    swapped.set(other, swapped.get(at) ?? at);
    return rows[drawn]!;
  });
}
