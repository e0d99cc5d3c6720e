// When two numbers are one value that has been stored with different precision.

/** From here on float32 skips whole numbers, and identifiers and time stamps differ in the digits that it lacks. */
const LARGEST_ROUNDED = 2 ** 24;
/** Up to here float32 keeps four decimals, so a short number may be the rounding of a long one. */
const LARGEST_SHORTENED = 2 ** 10;
/** A spreadsheet keeps 15 digits. */
const FLOAT64_NOISE = 1e-14;
/** Widening adds at least this many digits to a number. */
const LEAST_ADDED_DIGITS = 3;
/** Ties are what rounding upsets, and a value that is common comes early. */
const MOST_COMPARED = 10_000;

const digitsOf = (value: number): number => value.toExponential().replace(/e.*|\D/g, "").length;

/** The shortest decimal that gives this float32, so that 0.1 is not 0.10000000149. */
export function shortened(single: number): number {
  for (let digits = 6; digits < 9; digits++) {
    const short = Number(single.toPrecision(digits));
    if (Math.fround(short) === single) return short;
  }
  return Number(single.toPrecision(9));
}

/** Whether a fraction is a float32, written out to some number of digits. */
function spellsFloat32(value: number): boolean {
  if (Number.isInteger(value) || !(Math.abs(value) < LARGEST_ROUNDED)) return false;
  const single = Math.fround(value);
  return single === value || Number(single.toPrecision(digitsOf(value))) === value;
}

/** 0.1 for 0.10000000149011612 and for 0.100000001. A number that has not been through float32 stays as it is. */
export function withoutWidening(value: number): number {
  if (!spellsFloat32(value)) return value;
  const short = shortened(Math.fround(value));
  return digitsOf(value) - digitsOf(short) >= LEAST_ADDED_DIGITS ? short : value;
}

/** Whether the two are equal, or one is the other after a trip through float32 or a spreadsheet. */
export function sameNumber(first: number, second: number): boolean {
  if (first === second) return true;
  const size = Math.abs(first);
  if (Math.fround(first) !== Math.fround(second) || size >= LARGEST_ROUNDED) return false;
  if (Math.abs(first - second) <= FLOAT64_NOISE * size) return true;
  if (Math.fround(first) === 0) return false;
  return [first, second].some((value) =>
    size < LARGEST_SHORTENED ? spellsFloat32(value) : withoutWidening(value) !== value,
  );
}

function firstValues(values: Float64Array): number[] {
  const seen = new Set<number>();
  for (let row = 0; row < values.length && seen.size < MOST_COMPARED; row++)
    if (Math.abs(values[row]!) < LARGEST_ROUNDED) seen.add(values[row]!);
  return [...seen];
}

/** One column of several tables, with a single spelling for the numbers that are the same. */
export function joinRoundings(columns: readonly Float64Array[]): Float64Array[] {
  const alike = new Map<number, { value: number; short: number; table: number }[]>();
  const replaced = new Map<number, number>();
  columns.map(firstValues).forEach((values, table) => {
    for (const value of values) {
      const group = alike.get(Math.fround(value)) ?? alike.set(Math.fround(value), []).get(Math.fround(value))!;
      group.push({ value, short: NaN, table });
    }
  });
  for (const group of alike.values()) {
    const first = group[0]!;
    if (group.every(({ value }) => value === first.value)) continue;
    for (const member of group) member.short = withoutWidening(member.value);
    // A table that tells two of them apart is finer than float32.
    const isFiner = group.some(({ table, short }, at) => {
      const before = group[at - 1];
      return before?.table === table && Math.abs(before.short - short) > FLOAT64_NOISE * Math.abs(short);
    });
    if (isFiner || !group.every(({ value }) => sameNumber(value, first.value))) continue;
    for (const { value } of group) replaced.set(value, first.short);
  }
  return columns.map((values) => (replaced.size > 0 ? values.map((value) => replaced.get(value) ?? value) : values));
}
