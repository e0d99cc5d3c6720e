// Checks on the JSON of a model file, which nobody vouches for.
import { InputError, type Json, type Spec } from "@shiftwise/core";

export function damaged(why: string): never {
  throw new InputError("DAMAGED_FILE", `The saved model cannot be rebuilt: ${why}.`);
}

export const isObject = (value: unknown): value is Readonly<Record<string, Json>> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const RANGES = {
  finite: (value: number) => Number.isFinite(value),
  positive: (value: number) => Number.isFinite(value) && value > 0,
  nonNegative: (value: number) => Number.isFinite(value) && value >= 0,
  rate: (value: number) => value >= 0 && value < 1,
  integer: (value: number) => Number.isSafeInteger(value),
  index: (value: number) => Number.isSafeInteger(value) && value >= 0,
  count: (value: number) => Number.isSafeInteger(value) && value > 0,
};

export function numberIn(range: keyof typeof RANGES, name: string, value: unknown): number {
  return typeof value === "number" && RANGES[range](value) ? value : damaged(`"${name}" has an impossible value`);
}

export function listOf(name: string, value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : damaged(`"${name}" is not a list`);
}

export function numbersIn(range: keyof typeof RANGES, name: string, value: unknown): number[] {
  return listOf(name, value).map((each) => numberIn(range, name, each));
}

export function specOf(name: string, value: unknown): Spec {
  return isObject(value) && typeof value.kind === "string" ? (value as Spec) : damaged(`its ${name} has no kind`);
}

/** The entry of a registry that a file names. */
export function lookUp<Entry>(registry: Readonly<Record<string, Entry>>, noun: string, kind: unknown): Entry {
  if (typeof kind === "string" && Object.hasOwn(registry, kind)) return registry[kind]!;
  const named = typeof kind === "string" ? JSON.stringify(kind.slice(0, 40)) : "what it names";
  return damaged(`${named} is no built-in ${noun} of a table model (${Object.keys(registry).join(", ")})`);
}
