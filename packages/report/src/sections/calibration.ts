import * as Plot from "@observablehq/plot";
import { chart } from "../chart.js";
import { COLOURS } from "../colours.js";
import { SHOWN } from "../limits.js";
import { cards, type Content, paragraphs } from "../markup.js";
import { percent } from "../numbers.js";
import type { Calibration } from "../results.js";

const WORDS = {
  interval: { x: "Coverage claimed", y: "Labels inside the interval", below: "its intervals are too narrow" },
  "top-label": { x: "Probability of the likeliest class", y: "How often it was right", below: "it is too sure" },
};

export function calibrationChart({ kind, points: all }: Calibration): Content {
  const points = all.slice(0, SHOWN.curvePoints);
  const words = WORDS[kind];
  const axis = { domain: [0, 1], ticks: 5, tickFormat: percent, grid: true, labelArrow: false };
  const place = { x: "predicted", y: "observed" };
  const hasRows = points.every(({ rows }) => rows !== undefined);
  const drawn = chart(`${words.y}, against ${words.x.toLowerCase()}`, {
    height: 260,
    marginTop: 28,
    marginRight: 22,
    x: { ...axis, label: words.x, labelAnchor: "center" },
    y: { ...axis, label: words.y },
    r: { range: [2, 9] },
    marks: [
      Plot.line([0, 1], { x: Plot.identity, y: Plot.identity, stroke: COLOURS.grey, strokeDasharray: "4 4" }),
      Plot.line(points, { ...place, stroke: COLOURS.source }),
      Plot.dot(points, { ...place, fill: COLOURS.source, r: hasRows ? "rows" : 3.5 }),
    ],
  });
  const sizes = hasRows ? " Larger dots stand for more rows." : "";
  return [
    paragraphs([`On the dashed line, the model's doubt is honest. Below it, ${words.below}.${sizes}`]),
    cards(drawn),
  ];
}
