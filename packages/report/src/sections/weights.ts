import { InputError } from "@shiftwise/core";
import { histogram } from "../histogram.js";
import { cards, type Content, legend, paragraphs } from "../markup.js";
import { numberText, percent } from "../numbers.js";
import { overlaidBins } from "./overlays.js";

/** In powers of two: a bin for each half, with one centred on a weight of 1. */
const AXIS = {
  range: [-4.25, 4.25],
  bins: 17,
  ticks: [-4, -2, 0, 2, 4],
  names: ["≤ 1/16", "1/4", "1", "4", "≥ 16"],
} as const;

export function weightChart({ values }: { readonly values: ArrayLike<number> }): Content {
  const weights = Float64Array.from(values).sort();
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  if (!(total > 0 && total < Infinity && weights[0]! >= 0))
    throw new InputError(
      "BAD_REPORT",
      "weights.values has a negative or missing weight, or none above 0. Give finite weights.",
    );
  const logs = weights.map((weight) => Math.log2((weight * weights.length) / total));
  const bins = {
    source: histogram(logs, AXIS.range, AXIS.bins),
    target: histogram(logs, AXIS.range, AXIS.bins, weights),
  };
  const x = {
    label: "Weight (the average is 1)",
    ticks: [...AXIS.ticks],
    tickFormat: (tick: number) => AXIS.names[AXIS.ticks.findIndex((each) => each === tick)],
  };
  const heaviest = weights.subarray(Math.floor(0.9 * weights.length));
  const carried = heaviest.reduce((sum, weight) => sum + weight / total, 0);
  return [
    paragraphs([summaryOf(heaviest.length, weights.length, percent(carried))]),
    legend("Share of the rows", "Share of the weight"),
    cards(overlaidBins("The source rows' weights", bins, x)),
  ];
}

function summaryOf(heaviest: number, rows: number, share: string): string {
  if (rows === 1) return "The only row carries all the weight.";
  if (heaviest === 1) return `The heaviest of the ${rows} rows carries ${share} of the weight.`;
  return `The heaviest ${numberText(heaviest)} of the ${numberText(rows)} rows carry ${share} of the weight.`;
}
