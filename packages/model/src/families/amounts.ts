import type { Matrix } from "@shiftwise/core";
import { rootMeanSquare } from "@shiftwise/core/statistics";
import { regressionUncertainty } from "@shiftwise/uncertainty";
import { asMixture, type Draws, meanPrediction } from "../doubt/draws.js";
import { type Amounts, predictAmounts } from "../doubt/intervals.js";
import type { DrawnParameters } from "../predictors/predictor.js";
import { amountSchema, distributionOf } from "../distribution/distribution.js";
import type { BoundFamily, Family, Stakes } from "./family.js";
import type { AmountShape } from "../distribution/shape.js";

/** In float64, so that a label's offset costs no precision. */
function rescaled(values: Float32Array, centre: number, scale: number): Float64Array {
  const result = new Float64Array(values.length);
  for (let at = 0; at < values.length; at++) result[at] = centre + scale * values[at]!;
  return result;
}

/** A row with twice the noise tends to change twice as much. So all labels say as much, and noisy rows cost more. */
function stakesOf({ aleatoric, epistemic }: Amounts): Stakes {
  const usual = rootMeanSquare(aleatoric) + Number.MIN_VALUE;
  return {
    weights: aleatoric.map((sd) => 1 + sd / usual),
    noises: aleatoric.map(() => 1),
    doubts: epistemic.map((sd) => Math.log1p(sd / usual)),
  };
}

export function amountFamily(shape: AmountShape): Family {
  function inUnits({ location, noise, ...sizes }: DrawnParameters, centre: number, scale: number): Draws {
    const sds = noise && rescaled(noise, 0, shape.support ? 1 : scale);
    return { ...sizes, means: rescaled(location, centre, scale), sds };
  }

  function bind(spec: unknown): BoundFamily<Amounts> {
    const { centre, scale } = amountSchema.parse(spec);
    const distribution = distributionOf(shape, spec);
    return {
      width: 1,
      scale,
      distribution,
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
      predict: (model, rows, wanted) => predictAmounts({ ...model, distribution }, rows, wanted),
      meansOf: ({ prediction }) => ({ rows: prediction.length, cols: 1, data: prediction }),
      signalsOf: ({ epistemic }) => ({ epistemic }),
      stakesOf,
    };
  }
  return { name: shape.name, task: "regression", shape, bind };
}
