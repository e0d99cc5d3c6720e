import { createKey, randomStream } from "@shiftwise/core";
import { tableFromRecords } from "@shiftwise/datasets";

/** `count` records, each made by `make(normal, random)`. */
export function records(seed, count, make) {
  const random = randomStream(createKey(seed));
  return Array.from({ length: count }, () => make(() => random.normal(), random));
}

export const asTable = (rows) => tableFromRecords(rows, "the table");
export const mean = (values) => Array.from(values).reduce((sum, value) => sum + Number(value), 0) / values.length;
export const codes = ({ warnings }) => warnings.map(({ code }) => code);
