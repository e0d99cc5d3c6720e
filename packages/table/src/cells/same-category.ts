// When two cells are one category. Training, prediction, rules and diagnosis all ask here.
import { valueKey } from "../table/spelling.js";
import { isNumber, likeliestValue, spellNumber } from "./number.js";
import { sameNumber, withoutWidening } from "./same-number.js";

const STARTS_AS_NUMBER = /^[-+.\d]/;
/** In some countries 1.000 is a thousand. */
const WHOLE_WITH_POINT = /^(?!-?[1-9]\d{0,2}\.000$)(-?\d+)\.0+$/;
/** 2E1 may be a seat or a part. */
const WITH_EXPONENT = /^-?\d(?:\.\d+e[+-]?\d+|e[+-]\d+|e0)$/;
const FRACTION = /^-?(?:0|[1-9]\d*)\.\d+$/;
const PADDED = /^0\d/;

/** What identifies a category within one table: 1, 1.0 and 1e0 are one, but 01 is not 1, nor version 1.10 version 1.1. */
export function categoryKey(cell: string): string {
  const key = valueKey(cell);
  if (!STARTS_AS_NUMBER.test(key)) return key;
  const whole = WHOLE_WITH_POINT.exec(key);
  if (whole) return whole[1]!;
  const value = Number(key);
  if (!(Math.abs(value) <= Number.MAX_SAFE_INTEGER)) return key;
  if (WITH_EXPONENT.test(key)) return String(withoutWidening(value));
  const short = FRACTION.test(key) ? withoutWidening(value) : value;
  return short === value ? key : String(short);
}

/** NaN for anything but a number, and for a code too long to have a value of its own in float64. */
export function numberIn(cell: string): number {
  const text = cell.trim();
  const value = isNumber(text) ? likeliestValue(spellNumber(text)!) : NaN;
  return Math.abs(value) <= Number.MAX_SAFE_INTEGER ? value : NaN;
}

/** A key that several share finds none of them. */
function placesBy(keys: readonly string[]): Map<string, number | undefined> {
  const places = new Map<string, number | undefined>();
  keys.forEach((key, place) => places.set(key, places.has(key) ? undefined : place));
  return places;
}

/** Numbers that are the same are next to each other in order, and only a few are that close. */
const MOST_NEIGHBOURS = 8;

function numberFinder(known: readonly string[]): (cell: string) => number | undefined {
  const sorted = known
    .map((text, place) => ({ value: numberIn(text), place }))
    .filter(({ value }) => !Number.isNaN(value))
    .sort((first, second) => first.value - second.value);
  return (cell) => {
    const value = numberIn(cell);
    let [low, high] = [0, sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (sorted[middle]!.value < value) low = middle + 1;
      else high = middle;
    }
    const near = sorted.slice(Math.max(0, low - MOST_NEIGHBOURS), low + MOST_NEIGHBOURS);
    const same = near.filter((other) => sameNumber(other.value, value));
    // Zeros get lost, but nothing turns 007 into 07.
    return same.length === 1 && !(PADDED.test(cell) && PADDED.test(known[same[0]!.place]!))
      ? same[0]!.place
      : undefined;
  };
}

/**
 * Gives a cell's place among categories that came from another table: that of its own spelling, or else of the only one
 * that is the same number. So 2134, as a spreadsheet saves it, finds 02134.
 */
export function categoryFinder(known: readonly string[]): (cell: string) => number | undefined {
  const exact = placesBy(known.map(valueKey));
  let others: { keys: ReturnType<typeof placesBy>; byNumber: ReturnType<typeof numberFinder> } | undefined;
  return (cell) => {
    const place = exact.get(valueKey(cell));
    if (place !== undefined) return place;
    others ??= { keys: placesBy(known.map(categoryKey)), byNumber: numberFinder(known) };
    return others.keys.get(categoryKey(cell)) ?? others.byNumber(cell);
  };
}
