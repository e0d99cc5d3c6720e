import type { Matrix } from "@shiftwise/core";
import { mean, moments } from "@shiftwise/core/statistics";
import { regressionUncertainty } from "@shiftwise/uncertainty";
import * as z from "zod/mini";
import { asMixture, type Draws, meanPrediction } from "../doubt/draws.js";
import { type AmountModel, type Amounts, predictAmounts } from "../doubt/intervals.js";
import type { DrawnParameters } from "../predictors/predictor.js";
import type { BoundFamily, Family, Scores } from "./family.js";

/** What sets one family of amounts apart. Each draw gives it a mean and a standard deviation. */
export interface AmountShape extends Pick<Family, "name" | "supports"> {
  readonly negLogDensity: NonNullable<Family["negLogDensity"]>;
  /** Equal-tailed, for each row's mixture over the draws. */
  readonly interval: AmountModel["interval"];
}

/** A predictor gives `(label − centre) / scale`. */
const specSchema = z.object({ centre: z.number(), scale: z.number().check(z.positive()) });

/** In float64, so that a label's offset costs no precision. */
function rescaled(values: Float32Array, centre: number, scale: number): Float64Array {
  const result = new Float64Array(values.length);
  for (let at = 0; at < values.length; at++) result[at] = centre + scale * values[at]!;
  return result;
}

function inUnits({ location, noise, ...sizes }: DrawnParameters, centre: number, scale: number): Draws {
  return { ...sizes, means: rescaled(location, centre, scale), sds: noise && rescaled(noise, 0, scale) };
}

function score({ task, prediction, lower, upper }: Amounts, labels: Float64Array): Scores {
  return {
    task,
    rmse: Math.sqrt(mean(labels.map((label, row) => (label - prediction[row]!) ** 2))),
    baseline: moments(labels).sd,
    coverage: mean(labels.map((label, row) => Number(lower[row]! <= label && label <= upper[row]!))),
    meanWidth: mean(upper.map((end, row) => end - lower[row]!)),
  };
}

export function amountFamily({ interval, ...shape }: AmountShape): Family {
  function bind(spec: unknown): BoundFamily<Amounts> {
    const { centre, scale } = specSchema.parse(spec);
    return {
      width: 1,
      scale,
      link: (parameters) => inUnits(parameters, centre, scale),
      summarise(draws) {
        const { mean: data, epistemicVariance, aleatoricVariance } = regressionUncertainty(asMixture(draws));
        const means = { rows: draws.rows, cols: 1, data };
        return { means, epistemic: epistemicVariance.map(Math.sqrt), aleatoric: aleatoricVariance.map(Math.sqrt) };
      },
      respond(parametersOf) {
        const standardised = { width: 1, sample: (x: Matrix) => inUnits(parametersOf(x), 0, 1) };
        const means = (x: Matrix): Matrix<Float64Array> => meanPrediction(standardised, x);
        return {
          means,
          scale,
          scores: means,
          along: (x) => means(x).data,
          standardise: (limit) => (limit - centre) / scale,
        };
      },
      predict: (model, rows, coverage) => predictAmounts({ ...model, labelScale: scale, interval }, rows, coverage),
      meansOf: ({ prediction }) => ({ rows: prediction.length, cols: 1, data: prediction }),
      signalsOf: ({ epistemic }) => ({ epistemic }),
      labelValues: ({ epistemic }, isSingle) => (isSingle ? undefined : epistemic),
      score,
    };
  }
  return { ...shape, task: "regression", bind };
}
