import { clipped } from "./markup.js";

/** A letter's pixels at a size of 12, in fonts as wide as DejaVu Sans and Verdana. The first match counts. */
const WIDTHS: readonly (readonly [RegExp, number])[] = [
  [/[ijl.,' ]/, 4.4],
  [/[frtI:;()/-]/, 5.5],
  [/[\da-ln-vx-z]/, 7.7],
  [/\p{Extended_Pictographic}/u, 16],
  [/[mwMW%@ЖШЩЮжшщю\u1100-\u{10FFFF}]/u, 13],
];
const OTHER_WIDTH = 9.6;
/** The share of a name's room that its start keeps, if its middle is cut. */
const START = 0.4;

const letterWidth = (letter: string): number => WIDTHS.find(([kind]) => kind.test(letter))?.[1] ?? OTHER_WIDTH;

/** The reader's font is unknown, so this errs on the wide side. */
export const widthOf = (text: string): number => [...text].reduce((sum, letter) => sum + letterWidth(letter), 0);

/** A name inside a chart, where text cannot wrap. Its end is cut to fit `room` pixels. */
export function fitted(name: string, room: number): string {
  const line = clipped(name);
  if (widthOf(line) <= room) return line;
  let used = widthOf("…");
  const kept = [...line].filter((letter) => (used += letterWidth(letter)) <= room);
  return `${kept.join("").trimEnd()}…`;
}

/** The names of one chart, each within `room` pixels. No two look alike: if cutting cannot see to that, all are numbered. */
export function fittedApart(names: readonly string[], room: number): string[] {
  const lines = names.map((name) => clipped(name));
  const within = (pixels: number): string[] => lines.map((line) => keepingDifference(line, lines, pixels));
  const labels = within(room);
  if (new Set(labels.map(looksOf)).size === labels.length) return labels;
  return within(room - widthOf(`${names.length}. `)).map((label, at) => `${at + 1}. ${label}`);
}

/** Without what the eye misses: spacing, invisible marks, and how an accent is encoded. */
const looksOf = (label: string): string =>
  label
    .normalize("NFKC")
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .replace(/\s+/g, " ")
    .trim();

/** Cuts the end, unless only the end tells the name from another. Then it cuts the shared part. */
function keepingDifference(name: string, all: readonly string[], room: number): string {
  const cut = fitted(name, room);
  if (cut === name) return name;
  const alike = all.filter((other) => other !== name && other.startsWith(cut.slice(0, -1)));
  if (alike.length === 0) return cut;
  const letters = [...name];
  const shared = Math.max(...alike.map((other) => sharedLetters(letters, [...other])));
  const start = fitted(name, START * room);
  const left = room - widthOf(start);
  const words = [...letters.keys()].filter((at) => at <= shared && /[\s_/-]/.test(letters[at - 1] ?? ""));
  const fits = (from: number, to?: number): boolean => widthOf(letters.slice(from, to).join("")) <= left;
  // The rest is as many last words as fit. Else it begins with the word that differs, or just before the difference.
  const from =
    words.find((at) => fits(at)) ?? words.slice(-1).find((at) => fits(at, shared + 3)) ?? Math.max(0, shared - 2);
  return start + fitted(letters.slice(from).join(""), left);
}

function sharedLetters(first: readonly string[], second: readonly string[]): number {
  const at = first.findIndex((letter, place) => letter !== second[place]);
  return at < 0 ? first.length : at;
}
