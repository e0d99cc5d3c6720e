import type { DecimalMark } from "../table/table.js";
import { shortDecimal } from "./short-decimal.js";

/** A cell's value under each decimal mark (NaN where that mark cannot be meant), and the unit beside it or `""`. */
export type SpelledNumber = { readonly [Mark in DecimalMark]: number } & { readonly unit: string };

const LONGEST_NUMBER = 400;
const WHOLE = /^-?\d+$/;
const FRACTION = /^-?\d+\.\d+$/;
const ORDINAL = /\d(?:st|nd|rd|th)$/i;
const INFINITE = /^[+-]?(?:inf|infinity|∞)$/i;
/** A spreadsheet's accounting format writes 0 as a dash beside the currency. */
const ACCOUNTING_ZERO = /^(?:(\p{Sc})\s*-|-\s*(\p{Sc}))$/u;

// Sign, currency, sign, digits, exponent, sign, unit. The hyphen in "4-door" is no sign.
const PARTS =
  /^([+-]?) ?(?:(\p{Sc}) ?)?([+-]?)([.,]?\d(?:[\d.,' ]*\d)?\.?)(e[+-]?\d+)?(-(?!\p{L})|) ?([%‰°\p{Sc}\p{L}][\p{L}/°]*[23\p{Sc}]?)?$/iu;

const DIGITS: Record<DecimalMark, RegExp> = {
  // The third form of whole part is India's: 12,34,567.
  ".": /^(\d*|[1-9]\d{0,2}([, '])\d{3}(?:\2\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(?<fraction>\d*))?$/,
  ",": /^(\d*|[1-9]\d{0,2}([. '])\d{3}(?:\2\d{3})*)(?:,(?<fraction>\d+))?$/,
};

function magnitude(digits: string, exponent: string, mark: DecimalMark): number {
  const match = DIGITS[mark].exec(digits);
  // Nobody groups thousands in front of an exponent.
  if (!match || (exponent && match[2])) return NaN;
  return Number(`0${match[1]!.replace(/\D/g, "")}.${match.groups!.fraction ?? ""}${exponent}`);
}

/** What a short decimal is worth if the comma is the decimal mark. Before three digits, its point may mark thousands. */
function underComma(cell: string, value: number): number {
  if (cell.length < 5 || cell[cell.length - 4] !== ".")
    return Number.isInteger(value) && !cell.includes(".") ? value : NaN;
  return Math.abs(value) < 1000 && cell[cell[0] === "-" ? 1 : 0] !== "0" ? Math.round(1000 * value) : NaN;
}

/** Reads a number as people write it: `1 234,5`, `−3`, `(12.50)`, `$1,200`, `45%`, `3.2 kg`. */
export function spellNumber(cell: string): SpelledNumber | undefined {
  const short = shortDecimal(cell);
  if (!Number.isNaN(short)) return { ".": short, ",": underComma(cell, short), unit: "" };
  if (cell.length > LONGEST_NUMBER) return undefined;
  if (WHOLE.test(cell)) return { ".": Number(cell), ",": Number(cell), unit: "" };
  if (FRACTION.test(cell)) return { ".": Number(cell), ",": NaN, unit: "" };
  if (INFINITE.test(cell)) return { ".": Infinity, ",": Infinity, unit: "" };
  const zero = ACCOUNTING_ZERO.exec(cell);
  if (zero) return { ".": 0, ",": 0, unit: zero[1] ?? zero[2]! };
  if (!/[\d０-９]/.test(cell) || ORDINAL.test(cell)) return undefined;

  // NFKC turns full-width digits and no-break spaces into plain ones, but would also turn 10² into 102.
  if (/\d[²³¹⁰-⁹]/.test(cell)) return undefined;
  const text = cell
    .normalize("NFKC")
    .replace(/[−–]/g, "-")
    .replaceAll("’", "'")
    .replace(/^(\p{Sc}) *(\(?)/u, "$2$1")
    .replace(/ +(?=\p{Sc}$)/u, "");
  const bracketed = text.startsWith("(") && text.endsWith(")");
  const match = PARTS.exec(bracketed ? text.slice(1, -1) : text);
  if (!match) return undefined;
  const [, before, currency = "", inner, digits, exponent = "", after, suffix = ""] = match;
  const signs = `${bracketed ? "-" : ""}${before}${inner}${after}`;
  if (signs.length > 1) return undefined;

  const sign = signs === "-" ? -1 : 1;
  const point = sign * magnitude(digits!, exponent, ".");
  const comma = sign * magnitude(digits!, exponent, ",");
  return Number.isNaN(point) && Number.isNaN(comma) ? undefined : { ".": point, ",": comma, unit: currency + suffix };
}

/** Whether the cell is a number and nothing else. */
export function isNumber(cell: string): boolean {
  const spelled = spellNumber(cell);
  return spelled?.unit === "" && spelled["."] !== Infinity;
}

/** The value where nothing says which mark is decimal: the point, if it can be. */
export function likeliestValue(number: SpelledNumber): number {
  return Number.isNaN(number["."]) ? number[","] : number["."];
}
