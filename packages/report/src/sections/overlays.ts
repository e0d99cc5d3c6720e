import * as Plot from "@observablehq/plot";
import { chart, FILLS, fitted, LETTER, percent, SIDES } from "../chart.js";
import type { Bin } from "../histogram.js";
import type { Markup } from "../markup.js";
import type { Shares, Side } from "../results.js";

const NAME_PLACES = 17;

/** The source as a solid shape, and over it the target as an outlined one. */
export function overlaidBins(
  description: string,
  bins: Record<Side, readonly Bin[]>,
  x: Plot.ScaleOptions,
  place: (edge: number) => number | Date = (edge) => edge,
): Markup {
  const outlines = SIDES.filter((side) => bins[side].some(({ share }) => share > 0)).map((side) => {
    const corners = bins[side].flatMap(({ from, to, share }) => [from, to].map((edge) => [place(edge), share]));
    return Plot.areaY(corners, { x: "0", y2: "1", y1: 0, ...FILLS[side] });
  });
  return chart(description, {
    height: 170,
    marginTop: 10,
    x: { label: null, labelAnchor: "center", labelArrow: false, ...x },
    y: { label: null, tickFormat: percent, ticks: 3, grid: true, nice: true },
    marks: [...outlines, Plot.ruleY([0])],
  });
}

/** A vertical axis of names. Its values are their places, so names that are cut short stay apart. */
export function namedRows(names: readonly string[], rowHeight: number): Plot.PlotOptions {
  const labels = names.map((name) => fitted(name, NAME_PLACES));
  const places = Math.max(...labels.map((label) => label.length + (label.match(/[A-Z\u1100-\uFFFF]/g)?.length ?? 0)));
  return {
    height: 48 + rowHeight * names.length,
    marginTop: 10,
    marginLeft: 12 + LETTER * Math.min(NAME_PLACES + 3, places),
    y: { type: "band", domain: [...names.keys()], label: null, tickSize: 0, tickFormat: (at: number) => labels[at] },
  };
}

/** For each name, the source's bar above the target's. */
export function pairedBars(description: string, shares: readonly Shares[]): Markup {
  const insets = { source: { insetBottom: 12, insetTop: 1 }, target: { insetTop: 13, insetBottom: 2 } };
  const y = (_: Shares, at: number): number => at;
  return chart(description, {
    ...namedRows(
      shares.map(({ name }) => name),
      28,
    ),
    x: { label: null, tickFormat: percent, ticks: 4, grid: true, nice: true },
    marks: [
      ...SIDES.map((side) => Plot.barX(shares, { x: side, y, ...insets[side], ...FILLS[side] })),
      Plot.ruleX([0]),
    ],
  });
}
