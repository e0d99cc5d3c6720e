// A trend that `fit` followed is damped from the end of the training rows. While new labels bear it out, that end moves on.
import { columnOf } from "@shiftwise/core/statistics";
import { damped, type ModelParts, type Transform } from "@shiftwise/model/parts";
import { lossOf, outcomeOf } from "../scoring/outcomes.js";
import type { NewRows } from "./new-rows.js";

const alongTime = ({ transforms, stats }: ModelParts): Transform | undefined =>
  transforms.find(({ feature }) => feature === stats.time?.feature);

export const followsTrend = (model: ModelParts): boolean => (alongTime(model)?.reach ?? 0) > 0;

/** The rows with their time and age as this model reads them. They were encoded before earlier batches changed it. */
export function asReadBy(model: ModelParts, rows: NewRows): NewRows {
  const { time } = model.stats;
  if (!time) return rows;
  const times = columnOf(rows.raw, time.feature);
  const ages = times.map((each) => each - time.end);
  if (!followsTrend(model)) return { ...rows, ages };
  const [{ edges, reach }, data] = [alongTime(model)!, rows.x.data.slice()];
  times.forEach((each, row) => {
    if (each > edges![1]) data[row * rows.x.cols + time.feature] = edges![1] + damped(each - edges![1], reach);
    else if (each > edges![0]) data[row * rows.x.cols + time.feature] = each;
  });
  return { ...rows, ages, x: { ...rows.x, data } };
}

/** The model with its trend run on for the time that has passed until `now`, if that suits these rows better. */
export function withTrendRunOn(model: ModelParts, rows: NewRows, now: number): ModelParts {
  if (!followsTrend(model)) return model;
  const own = alongTime(model)!;
  const [start, end] = own.edges!;
  const edges = [start, end + now - model.stats.time!.end] as const;
  const runOn = { ...model, transforms: model.transforms.map((each) => (each === own ? { ...own, edges } : each)) };
  const lossUnder = (each: ModelParts): number => lossOf([outcomeOf(each.fitted, asReadBy(each, rows), each.rules)]);
  return lossUnder(runOn) < lossUnder(model) ? runOn : model;
}
