import { InputError } from "./errors.js";

const RANGES = {
  count: { holds: (value: number) => Number.isSafeInteger(value) && value > 0, words: "a whole number above 0" },
  positive: { holds: (value: number) => Number.isFinite(value) && value > 0, words: "a finite number above 0" },
  nonNegative: { holds: (value: number) => Number.isFinite(value) && value >= 0, words: "a finite number, 0 or more" },
  fraction: { holds: (value: number) => value > 0 && value < 1, words: "a number between 0 and 1, both left out" },
  rate: { holds: (value: number) => value >= 0 && value < 1, words: "a number from 0 to just under 1" },
} as const;

/** Returns a numeric setting if it lies in the named range, and otherwise throws an error that names the setting. */
export function checkOption(name: string, value: number, range: keyof typeof RANGES): number {
  if (typeof value === "number" && RANGES[range].holds(value)) return value;
  throw new InputError("BAD_OPTION", `${name} is ${String(value)}. Give ${RANGES[range].words}.`);
}
