import { SHOWN } from "./limits.js";

/** Finished HTML. A class, so that no value in plain data can pass for it. */
export class Markup {
  constructor(readonly html: string) {}
}

export type Content = Markup | string | number | false | undefined | readonly Content[];

/** Control characters, and the marks that would turn the direction of the text after them. */
const UNPRINTABLE = /[\p{Cc}\u202A-\u202E\u2066-\u2069]+/gu;

export const escaped = (text: string): string => text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** One line of at most `letters` code points. */
export function clipped(text: string, letters: number = SHOWN.letters): string {
  const all = [...text.slice(0, 2 * letters + 1).replace(UNPRINTABLE, " ")];
  const isWhole = all.length <= letters && text.length <= 2 * letters;
  return isWhole ? all.join("") : `${all.slice(0, letters - 1).join("")}…`;
}

function htmlOf(content: Content): string {
  if (content instanceof Markup) return content.html;
  if (Array.isArray(content)) return content.map(htmlOf).join("");
  return typeof content === "string" || typeof content === "number" ? escaped(clipped(String(content))) : "";
}

/** The only way into the page: whatever is put in is text, unless it is itself `Markup`. */
export const markup = (parts: TemplateStringsArray, ...contents: Content[]): Markup =>
  new Markup(parts.map((part, at) => part + htmlOf(contents[at])).join(""));

/** A sentence whose flags, such as --drop, stay on one line. */
export const prose = (text: string): Content =>
  clipped(text)
    .split(/(?<= )(--[a-z][a-z-]{1,20})/)
    .map((part, at) => (at % 2 === 1 ? markup`<code>${part}</code>` : part));

export const leftOut = (count: number, shown: number): Content =>
  count > shown && markup`<p class="note">And ${count - shown} more, not shown.</p>`;

export const paragraphs = (lines: readonly string[] = []): Content => [
  lines.slice(0, SHOWN.lines).map((line) => markup`<p>${line}</p>`),
  leftOut(lines.length, SHOWN.lines),
];

export function bullets(lines: readonly Content[] = []): Content {
  const items = lines.slice(0, SHOWN.lines).map((line) => markup`<li>${line}</li>`);
  return items.length > 0 && markup`<ul>${items}</ul>${leftOut(lines.length, SHOWN.lines)}`;
}

/** A chart under its name, with its remarks. */
export const card = (name: string, chart: Content, notes: readonly (string | undefined)[] = []): Markup =>
  markup`<figure><h3>${name}</h3>${chart}${notes.slice(0, SHOWN.lines).map((note) => note && markup`<p class="note">${note}</p>`)}</figure>`;

export const cards = (content: Content): Markup => markup`<div class="cards">${content}</div>`;

/** Names the two styles of mark. */
export const legend = (source = "Source", target = "Target"): Markup =>
  markup`<p class="legend"><span class="source">${source}</span> <span class="target">${target}</span></p>`;
