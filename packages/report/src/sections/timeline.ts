import * as Plot from "@observablehq/plot";
import { axisOver, chart, COLOURS, dateOf, fitted, LETTER, tickLetters, tickText } from "../chart.js";
import { SHOWN } from "../limits.js";
import { card, cards, type Content, leftOut } from "../markup.js";
import type { Series, Timeline } from "../results.js";

const AXIS_LETTERS = 40;

function seriesChart({ name, note, aim, points: all }: Series, { timeLabel, isDate }: Timeline): Content {
  const points = all.slice(-SHOWN.periods).map((point) => ({ ...point, x: isDate ? dateOf(point.time) : point.time }));
  const values = points
    .flatMap(({ real, low, high }) => [real, low, high, aim])
    .filter((value) => Number.isFinite(value)) as number[];
  if (values.length === 0) return undefined;
  const [first, last] = [points[0]!.time, points.at(-1)!.time];
  const place = { x: "x", y: "real" };
  const drawn = chart(`${name}, by ${timeLabel}`, {
    marginLeft: 14 + LETTER * tickLetters(Math.min(...values), Math.max(...values)),
    x: { ...axisOver(first, last, isDate), inset: 12, label: fitted(timeLabel, AXIS_LETTERS), labelArrow: false },
    y: { label: null, grid: true, ticks: 5, tickFormat: tickText, nice: true },
    marks: [
      Plot.areaY(points, { x: "x", y1: "low", y2: "high", fill: COLOURS.source, fillOpacity: 0.2 }),
      Plot.line(points, { x: "x", y: "expected", stroke: COLOURS.source }),
      Plot.ruleY(aim === undefined ? [] : [aim], { stroke: COLOURS.grey, strokeDasharray: "4 4" }),
      Plot.ruleX(
        points.filter(({ hasAlert }) => hasAlert),
        { x: "x", stroke: COLOURS.target, strokeOpacity: 0.6 },
      ),
      Plot.dot(points, { ...place, fill: "currentColor", r: points.length > 60 ? 1.5 : 3 }),
    ],
  });
  return card(name, [drawn, leftOut(all.length, SHOWN.periods)], [note]);
}

export const timelineCharts = (timeline: Timeline): Content =>
  cards(timeline.series.slice(0, SHOWN.series).map((series) => seriesChart(series, timeline)));
