// Amounts that are written in thousands, millions and billions, such as $537K and $56.7M.
import type { SpelledNumber } from "./number.js";
import { countDistinct } from "./values.js";

const POWERS = new Map(
  Object.entries({
    0: [""],
    3: ["k", "thousand", "tsd"],
    6: ["m", "mm", "mn", "mln", "mil", "mio", "million"],
    9: ["b", "bn", "bln", "bil", "mrd", "billion"],
    12: ["t", "tn", "trillion"],
  }).flatMap(([power, words]) => words.map((word) => [word, Number(power)] as const)),
);
/** With no currency, these are lengths and weights. */
const ONLY_OF_MONEY = ["mm", "mil", "t"];
const CURRENCY = /\p{Sc}/u;
/** Ends the unit of such a column. No cell's own unit has brackets. */
const MARK = "(K, M, B)";
/** Fewer whole numbers than this, with letters and no currency, may be codes such as 2B. */
const FEW = 10;

function partsOf(unit: string): { currency: string; power?: number } {
  const currency = CURRENCY.exec(unit)?.[0] ?? "";
  const word = unit.replace(currency, "").toLowerCase();
  return { currency, power: !currency && ONLY_OF_MONEY.includes(word) ? undefined : POWERS.get(word) };
}

const unitFor = (currency: string): string => `${currency} ${MARK}`.trim();

export const hasMagnitudes = (unit: string): boolean => unit.endsWith(MARK);

/** The unit of a column that mixes magnitudes, such as `$ (K, M, B)`. `units` are its cells', commonest first. */
export function unitOfMagnitudes(
  units: readonly string[],
  numbers: readonly (SpelledNumber | undefined)[],
): string | undefined {
  const parts = units.map(partsOf);
  if (parts.some(({ power }) => power === undefined)) return undefined;
  const currency = parts.find((part) => part.currency)?.currency ?? "";
  // A bare 500 beside 5k may be in thousands too, and 12B beside 12 a house.
  const powers = new Set(parts.filter((part) => part.currency || part.power).map(({ power }) => power));
  if (powers.size < 2) return undefined;
  if (currency) return unitFor(currency);
  const values = numbers.flatMap((number) => (number?.unit ? [number["."]] : []));
  const areAmounts = !values.every(Number.isInteger) || countDistinct(values, FEW + 1) > FEW;
  return areAmounts ? unitFor("") : undefined;
}

/** The number written out in full, if it is an amount in the column's unit. */
export function writtenOut(number: SpelledNumber, unit: string): SpelledNumber {
  const { currency, power } = partsOf(number.unit);
  if (power === undefined || (currency && unitFor(currency) !== unit)) return number;
  const scaled = (value: number): number => (power ? Number((value * 10 ** power).toPrecision(15)) : value);
  return { ".": scaled(number["."]), ",": scaled(number[","]), unit };
}
