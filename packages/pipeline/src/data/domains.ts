import { groupRows } from "@shiftwise/core/statistics";

export const largestFirst = (ids: Float64Array): number[][] =>
  groupRows(ids).sort((first, second) => second.length - first.length);

/** New ids from 0, the largest domain's first. Past `most`, the small ones share the last. */
export function largestDomains(domains: Float64Array, most: number): { ids: Float64Array; count: number } {
  const groups = largestFirst(domains);
  const ids = new Float64Array(domains.length);
  groups.forEach((rows, id) => rows.forEach((row) => (ids[row] = Math.min(id, most - 1))));
  return { ids, count: Math.min(groups.length, most) };
}
