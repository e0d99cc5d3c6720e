import type * as Plot from "@observablehq/plot";
import { widthOf } from "./names.js";

/** In pixels: between two labels, and between a vertical axis and its labels. */
const GAP = { labels: 10, axis: 10 };

export type Layout = Plot.PlotOptions & Required<Pick<Plot.PlotOptions, "width" | "marginLeft" | "marginRight">>;

interface Label {
  readonly middle: number;
  readonly width: number;
}

function labelsOf(svg: Element, axis: "x" | "y"): Label[] {
  return Array.from(svg.querySelectorAll(`[aria-label="${axis}-axis tick label"] text`), (text) => ({
    middle: Number(/translate\(([^,]+)/.exec(text.getAttribute("transform") ?? "")?.[1]),
    // A date has a node for each of its lines.
    width: Math.max(0, ...Array.from(text.childNodes, (line) => widthOf(line.textContent ?? ""))),
  }));
}

/** A layout with fewer ticks or wider margins, if the labels that `svg` got from this one touch or are cut off. */
export function roomier(layout: Layout, svg: Element): Layout | undefined {
  const across = labelsOf(svg, "x");
  const isCrowded = across.slice(1).some(({ middle, width }, at) => {
    const before = across[at]!;
    return middle - before.middle < (width + before.width) / 2 + GAP.labels;
  });
  if (isCrowded) return { ...layout, x: { ...layout.x, ticks: fewer(layout.x?.ticks) } };

  const left = Math.max(
    ...labelsOf(svg, "y").map(({ width }) => width + GAP.axis - layout.marginLeft),
    ...across.map(({ middle, width }) => width / 2 - middle),
    0,
  );
  const right = Math.max(...across.map(({ middle, width }) => middle + width / 2 - layout.width), 0);
  if (!(left + right > 0)) return undefined;
  return {
    ...layout,
    marginLeft: layout.marginLeft + Math.ceil(left),
    marginRight: layout.marginRight + Math.ceil(right),
  };
}

/** A count is only a hint to Plot, which may give twice as many. An interval gives way to a count. */
const fewer = (ticks: Plot.ScaleOptions["ticks"]): Plot.ScaleOptions["ticks"] =>
  Array.isArray(ticks) ? ticks.filter((_, at) => at % 2 === 0) : 0.75 * (typeof ticks === "number" ? ticks : 4);
