import * as Plot from "@observablehq/plot";
import { chart, FILLS, SIDES } from "../chart.js";
import type { Bin } from "../histogram.js";
import type { Markup } from "../markup.js";
import { fittedApart, widthOf } from "../names.js";
import { shareTick } from "../numbers.js";
import type { Shares, Side } from "../results.js";

/** In pixels: the room for a name beside its row, and the room and height of a line above it. */
const NAME = { beside: 130, above: 310, height: 18 };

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
    y: { label: null, tickFormat: shareTick, ticks: 3, grid: true, nice: true },
    marks: [...outlines, Plot.ruleY([0])],
  });
}

export interface NamedRows {
  readonly layout: Plot.PlotOptions;
  /** The mark that writes the names. A row's `y` is its place. */
  readonly names: Plot.Markish;
}

/** Short names stand beside their rows. If one is long, each gets a line above its row. */
export function namedRows(given: readonly string[], rowHeight: number): NamedRows {
  const labels = fittedApart(given, NAME.above);
  const widest = Math.max(...labels.map(widthOf));
  const isAbove = widest > NAME.beside;
  const gap = isAbove ? NAME.height : 2;
  const place: Plot.TextOptions = isAbove ? { dx: 4, dy: -rowHeight / 2 - 7 } : { dx: -6, textAnchor: "end" };
  const step = rowHeight + gap;
  return {
    layout: {
      height: 48 + step * labels.length,
      marginTop: 6,
      marginLeft: isAbove ? 12 : 12 + widest,
      y: {
        type: "band",
        domain: [...labels.keys()],
        axis: null,
        paddingInner: gap / step,
        paddingOuter: gap / step / 2,
        align: 1,
      },
    },
    names: Plot.text([...labels.keys()], { y: Plot.identity, text: labels, frameAnchor: "left", ...place }),
  };
}

/** For each name, the source's bar above the target's. */
export function pairedBars(description: string, shares: readonly Shares[]): Markup {
  const insets = { source: { insetBottom: 13, insetTop: 1 }, target: { insetTop: 14, insetBottom: 2 } };
  const y = (_: Shares, at: number): number => at;
  const { layout, names } = namedRows(
    shares.map(({ name }) => name),
    26,
  );
  return chart(description, {
    ...layout,
    x: { label: null, tickFormat: shareTick, ticks: 4, grid: true, nice: true },
    marks: [
      ...SIDES.map((side) => Plot.barX(shares, { x: side, y, ...insets[side], ...FILLS[side] })),
      Plot.ruleX([0]),
      names,
    ],
  });
}
