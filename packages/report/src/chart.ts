import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom/worker";
import { clipped, escaped, Markup } from "./markup.js";
import type { Side } from "./results.js";

/** Every chart is as wide as a phone's column, so that its labels keep their size there. Wide pages get more charts. */
export const WIDTH = 340;
/** About the width of a digit. */
export const LETTER = 7;
export const SIDES: readonly Side[] = ["source", "target"];
/** Blue and orange, which colour-blind readers can tell apart. In grey print the target is the outlined one. */
export const COLOURS = { source: "#3f7cc0", target: "#c4520a", grey: "#6b7480" };
export const FILLS = {
  source: { fill: COLOURS.source, fillOpacity: 0.5 },
  target: { fill: COLOURS.target, fillOpacity: 0.2, stroke: COLOURS.target, strokeWidth: 1.5 },
};

const DAY_MS = 86_400_000;

export const percent = (share: number): string => `${Number((100 * share).toFixed(share < 0.095 ? 1 : 0))}%`;
export const dateOf = (days: number): Date => new Date(days * DAY_MS);

/** The shortest plain spelling of a tick's value. */
export function tickText(value: number): string {
  const rounded = Number(value.toPrecision(13));
  const [plain, scientific] = [String(rounded), rounded.toExponential().replace("e+", "e")];
  return plain.length > 6 && scientific.length < plain.length ? scientific : plain;
}

/** The letters in the longest tick between two values. */
export function tickLetters(low: number, high: number): number {
  const step = 10 ** Math.floor(Math.log10((high - low || Math.abs(high) || 1) / 5));
  const near = [low, high].flatMap((end) => [0, 1].map((next) => (Math.floor(end / step) + next) * step));
  return Math.max(...near.map((value) => tickText(value).length));
}

/** A horizontal axis with as many ticks as fit. */
export function axisOver(low: number, high: number, isDate: boolean): Plot.ScaleOptions {
  if (isDate) return { type: "utc", ticks: 4 };
  const letters = tickLetters(low, high);
  return { type: "linear", tickFormat: tickText, ticks: letters > 8 ? 2 : letters > 5 ? 3 : 5, inset: 2 * letters };
}

/** A name inside a chart, where text cannot wrap. Wide scripts take two places. */
export function fitted(name: string, places: number): string {
  const wide = name.slice(0, places).match(/[\u1100-\uFFFF]/g)?.length ?? 0;
  return clipped(name, Math.max(Math.ceil(places / 2), places - wide));
}

/** A static SVG. `description` is what a screen reader says. */
export function chart(description: string, options: Plot.PlotOptions): Markup {
  // The same small DOM serves in Node, browsers and workers, so all give the same page.
  const { document } = parseHTML("<html><body></body></html>");
  const margins = { marginTop: 24, marginRight: 16, marginBottom: 38, marginLeft: 42 };
  const svg = Plot.plot({ document, width: WIDTH, height: 200, ...margins, ...options, figure: false });
  svg.querySelector("style")?.remove();
  svg.setAttribute("role", "img");
  svg.setAttribute("aria-label", clipped(description, 200));
  return new Markup(serialised(svg));
}

/** The DOM's own serialiser leaves some text and attributes unescaped. This one escapes all. */
function serialised(node: Node): string {
  if (node.nodeType !== node.ELEMENT_NODE) return escaped(node.textContent ?? "");
  const { localName, attributes, childNodes } = node as Element;
  const written = Array.from(attributes, ({ name, value }) => ` ${name}="${escaped(value)}"`);
  return `<${localName}${written.join("")}>${Array.from(childNodes, serialised).join("")}</${localName}>`;
}
