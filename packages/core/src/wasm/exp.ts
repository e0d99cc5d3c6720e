// exp of two float64 lanes, as 2ᵏ exp(r) with |r| ≤ ln 2 / 2. It is within 2 units in the last place of `Math.exp`.
import { doubles } from "./doubles.js";
import type { Code } from "./encoding.js";
import type { FunctionBuilder } from "./function-builder.js";
import { f64x2, i32, v128 } from "./instructions.js";

/** The constants lie at the start of the memory, since V8 rebuilds one in the code at every turn of a loop. */
export const EXP_CELLS = 40;
/** Taylor's series then leaves out less than 1e-17. */
const DEGREE = 13;
/** ln 2 − `Math.LN2`. */
const LN2_REST = 2.3190468138462996e-17;
const PLACES = { floor: 0, log2e: 1, rounder: 2, ln2High: 3, ln2Low: 4, series: 5 };

/** Readies a memory for `exp`, which will give 0 below `floor`. That is at least −708, so that 2ᵏ is a normal number. */
export function writeExpConstants(cells: Float64Array, floor: number): void {
  const write = (place: number, value: number): void => void (cells[2 * place] = cells[2 * place + 1] = value);
  write(PLACES.floor, floor);
  write(PLACES.log2e, Math.LOG2E);
  // Adding 1.5 × 2⁵² rounds to a whole number, and leaves it in the lowest bits. 1023 is the bias of an exponent.
  write(PLACES.rounder, 6_755_399_441_055_744 + 1023);
  // The high part is short, so that its product with k is exact.
  write(PLACES.ln2High, Math.fround(Math.LN2));
  write(PLACES.ln2Low, Math.LN2 - Math.fround(Math.LN2) + LN2_REST);
  for (let power = 0, factorial = 1; power <= DEGREE; factorial *= ++power) write(PLACES.series + power, 1 / factorial);
}

/** For exponents from −∞ up to 709. */
export function exp(code: FunctionBuilder, exponent: Code): Code {
  const { add, sub, mul } = f64x2;
  const constant = (place: number): Code => doubles.load(i32.constant(0), 16 * place);
  const x = code.bind(exponent);
  const rounded = code.bind(add(mul(x, constant(PLACES.log2e)), constant(PLACES.rounder)));
  const k = code.bind(sub(rounded, constant(PLACES.rounder)));
  const r = code.bind(sub(sub(x, mul(k, constant(PLACES.ln2High))), mul(k, constant(PLACES.ln2Low))));
  const square = code.bind(mul(r, r));
  // Estrin's scheme, whose steps do not wait on each other. The two largest terms come last, to round only once each.
  let terms = Array.from({ length: DEGREE - 1 }, (_, at) => constant(PLACES.series + 2 + at));
  for (let power = r; terms.length > 1; power = power === r ? square : code.bind(mul(power, power)))
    terms = terms.flatMap((term, at, all) =>
      at % 2 ? [] : [all[at + 1] ? add(term, mul(all[at + 1]!, power)) : term],
    );
  const series = add(constant(PLACES.series), add(r, mul(square, terms[0]!)));
  return v128.andNot(mul(series, doubles.shiftLeft(rounded, 52)), doubles.less(x, constant(PLACES.floor)));
}
