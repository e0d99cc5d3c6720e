import * as Plot from "@observablehq/plot";
import { axisOf, chart, dateOf, FILLS, LABEL_ROOM, SIDES } from "../chart.js";
import { COLOURS } from "../colours.js";
import { SHOWN } from "../limits.js";
import { card, cards, type Content, leftOut, legend, type Markup, paragraphs } from "../markup.js";
import { fitted } from "../names.js";
import { tickText } from "../numbers.js";
import type { CheckedRule, ResponseCurve } from "../results.js";
import { namedRows } from "./overlays.js";

type Point = ResponseCurve["points"][number];

const LIMIT_LINE = { stroke: COLOURS.grey, strokeDasharray: "4 4" };
const DOTS = {
  source: { ...FILLS.source, fillOpacity: 0.8 },
  target: { ...FILLS.target, fill: COLOURS.page, fillOpacity: 1 },
};

export function ruleCharts({ checked }: { readonly checked: readonly CheckedRule[] }): Content {
  const shown = checked.slice(0, SHOWN.rules);
  const figures = shown.map(({ rule, violations, response }) =>
    card(rule, [paragraphs(violations), response && responseChart(response)], [response?.note]),
  );
  const hasTarget = shown.some(({ response }) => response?.points.some(({ side }) => side === "target"));
  return [hasTarget && legend("Source rows", "Target rows"), cards(figures), leftOut(checked.length, SHOWN.rules)];
}

function responseChart(curve: ResponseCurve): Content {
  const known = curve.points.filter(
    ({ x, y }) => Number.isFinite(y) && (curve.type === "category" || Number.isFinite(x)),
  );
  const points = SIDES.flatMap((side) => thinned(known.filter((point) => point.side === side)));
  const limits = curve.limits?.filter(Number.isFinite).slice(0, 2) ?? [];
  return points.length > 0 && (curve.type === "category" ? byGroup : alongAxis)({ ...curve, points, limits });
}

/** Evenly spread, with both ends. */
function thinned(points: readonly Point[]): Point[] {
  const length = Math.min(points.length, SHOWN.curvePoints);
  return Array.from({ length }, (_, at) => points[Math.round((at * (points.length - 1)) / (length - 1 || 1))]!);
}

const extent = (values: readonly number[]): [number, number] => [Math.min(...values), Math.max(...values)];
const heights = ({ points, limits = [], span }: ResponseCurve): [number, number] =>
  extent([...points.map(({ y }) => y), ...limits, ...(span ?? [])].filter(Number.isFinite));

function alongAxis(curve: ResponseCurve): Markup {
  const { xLabel, yLabel, type, points, limits } = curve;
  const place = { x: ({ x }: Point) => (type === "date" ? dateOf(Number(x)) : x), y: "y" };
  return chart(`${yLabel} against ${xLabel}`, {
    height: 210,
    // A date's tick takes two lines.
    marginBottom: type === "date" ? 52 : 38,
    x: {
      ...axisOf(type === "date"),
      inset: 8,
      label: fitted(xLabel, LABEL_ROOM),
      labelAnchor: "center",
      labelArrow: false,
    },
    y: {
      domain: heights(curve),
      label: fitted(yLabel, LABEL_ROOM),
      labelArrow: false,
      tickFormat: tickText,
      ticks: 4,
      grid: true,
      nice: true,
      inset: 4,
    },
    marks: [
      Plot.ruleY(limits, LIMIT_LINE),
      SIDES.map((side) => {
        const own = points.filter((point) => point.side === side);
        return [
          Plot.line(own, { ...place, stroke: COLOURS[side], strokeWidth: 2 }),
          Plot.dot(own, { ...place, r: 2.5, ...DOTS[side] }),
        ];
      }),
    ],
  });
}

function byGroup(curve: ResponseCurve): Markup {
  const { xLabel, yLabel, points, limits } = curve;
  const names = [...new Set(points.map(({ x }) => String(x)))].slice(0, 2 * SHOWN.categories);
  const y = ({ x }: Point): number => names.indexOf(String(x));
  const rows = namedRows(names, 22);
  return chart(`${yLabel} for each value of ${xLabel}`, {
    ...rows.layout,
    x: {
      ...axisOf(false),
      domain: heights(curve),
      ticks: 3,
      inset: 10,
      grid: true,
      nice: true,
      label: fitted(yLabel, LABEL_ROOM),
      labelArrow: false,
    },
    marks: [
      Plot.ruleX(limits, LIMIT_LINE),
      rows.names,
      SIDES.map((side) =>
        Plot.dot(
          points.filter((point) => point.side === side && y(point) >= 0),
          { x: "y", y, r: side === "source" ? 6 : 4, ...DOTS[side] },
        ),
      ),
    ],
  });
}
