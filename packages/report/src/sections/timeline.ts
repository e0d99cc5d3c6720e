import * as Plot from "@observablehq/plot";
import { axisOf, chart, dateOf, LABEL_ROOM } from "../chart.js";
import { COLOURS } from "../colours.js";
import { SHOWN } from "../limits.js";
import { card, cards, type Content, markup } from "../markup.js";
import { fitted } from "../names.js";
import { numberText, shareTick, tickText } from "../numbers.js";
import type { Series, Timeline } from "../results.js";

/** Up to `few` periods each get a tick. From `many`, marks are finer. */
const PERIODS = { few: 4, many: 60 };
/** Plot leaps from quarters to years. Spans of so many days get half years. */
const HALF_YEARS = { least: 450, most: 1100 };

const hasValue = ({ real, expected }: Series["points"][number]): boolean => [real, expected].some(Number.isFinite);

export function timelineCharts(timeline: Timeline): Content {
  const all = timeline.series.filter(({ points }) => points.slice(-SHOWN.periods).some(hasValue));
  const shown = all.slice(0, SHOWN.series).map((each) => ({ ...each, points: each.points.slice(-SHOWN.periods) }));
  const isCut = all.some(({ points }) => points.length > SHOWN.periods);
  return [
    legendOf(shown),
    cards(shown.map((series) => card(series.name, seriesChart(series, timeline), [series.note]))),
    isCut && markup`<p class="note">Only the latest ${SHOWN.periods} periods are shown.</p>`,
  ];
}

/** Names only the marks that are drawn. */
function legendOf(series: readonly Series[]): Content {
  const points = series.flatMap((each) => each.points);
  const keys = [
    points.some(({ real }) => Number.isFinite(real)) && markup`<span class="real">Measured</span> `,
    points.some(({ expected }) => Number.isFinite(expected)) && markup`<span class="expected">Expected</span> `,
    series.some(({ aim }) => Number.isFinite(aim)) && markup`<span class="aim">Aim</span> `,
    points.some(({ hasAlert }) => hasAlert) && markup`<span class="alert">Period with an alert</span>`,
  ];
  return markup`<p class="legend">${keys}</p>`;
}

function timeAxis(times: readonly number[], { timeLabel, isDate }: Timeline): Plot.ScaleOptions {
  const tickFormat = isDate ? Plot.formatIsoDate : numberText;
  const own = times.length <= PERIODS.few && { ticks: isDate ? times.map(dateOf) : [...times], tickFormat };
  const days = isDate ? times.at(-1)! - times[0]! : 0;
  const halves = days > HALF_YEARS.least && days < HALF_YEARS.most && { ticks: "6 months" as const };
  const label = isDate ? null : fitted(timeLabel, LABEL_ROOM);
  return { ...axisOf(isDate), ...halves, ...own, inset: 12, label, labelAnchor: "center", labelArrow: false };
}

function seriesChart({ name, aim, span, isShare, points: given }: Series, timeline: Timeline): Content {
  const points = given.map((point) => ({ ...point, x: timeline.isDate ? dateOf(point.time) : point.time }));
  const aims = Number.isFinite(aim) ? [aim!] : [];
  const values = [
    ...points.flatMap(({ real, expected, low, high }) => [real, expected, low, high]),
    aim,
    ...(span ?? []),
  ];
  const known = values.filter((value): value is number => Number.isFinite(value));
  const isDense = points.length > PERIODS.many;
  const band = { x: "x", y1: "low", y2: "high" };
  return chart(`${name}, by ${timeline.timeLabel}`, {
    height: 190,
    marginTop: 10,
    x: timeAxis(
      points.map(({ time }) => time),
      timeline,
    ),
    y: {
      domain: [Math.min(...known), Math.max(...known)],
      tickFormat: isShare ? shareTick : tickText,
      ...{ label: null, grid: true, ticks: 4, nice: 4, insetBottom: 6 },
    },
    marks: [
      Plot.ruleX(
        points.filter(({ hasAlert }) => hasAlert),
        { x: "x", stroke: COLOURS.alert, strokeWidth: isDense ? 2 : 3 },
      ),
      // One period makes neither an area nor a line.
      points.length === 1
        ? [
            Plot.ruleX(points, { ...band, stroke: COLOURS.source, strokeOpacity: 0.25, strokeWidth: 24 }),
            Plot.dot(points, { x: "x", y: "expected", symbol: "square", fill: COLOURS.source }),
          ]
        : [
            Plot.areaY(points, { ...band, fill: COLOURS.source, fillOpacity: 0.25 }),
            Plot.line(points, { x: "x", y: "expected", stroke: COLOURS.source }),
          ],
      Plot.ruleY(aims, { stroke: COLOURS.grey, strokeDasharray: "4 4" }),
      !isDense ? Plot.line(points, { x: "x", y: "real", strokeOpacity: 0.35, strokeWidth: 1 }) : null,
      Plot.dot(points, { x: "x", y: "real", fill: "currentColor", r: isDense ? 1.5 : 2.5 }),
    ],
  });
}
