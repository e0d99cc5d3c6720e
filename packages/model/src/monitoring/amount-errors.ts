import { mean, moments } from "@shiftwise/core/statistics";
import type { Distribution } from "../distribution/distribution.js";
import type { Amounts } from "../doubt/intervals.js";
import { BAND, type ErrorWatch, type Residual } from "./error-watch.js";
import type { ErrorMemory } from "./memory.js";

/** In standard deviations. An error counts up to here, so that one odd label raises no alert. */
const CLIP = 3.5;
/** Trifles: a bias in standard deviations, and a factor on the squared errors. */
const TRIFLE = { bias: 0.2, spread: 1.1 };
/** The error that rows have in common may be this many times the model's own doubt. */
const COMMON = 1.4;
/** The most standard error of the log of an RMSE. */
const MOST_ERROR = 0.8;
/** At least this share of the held-out errors' variance is taken for noise. */
const LEAST_NOISE = 0.25;
/** This many held-out rows take the noise halfway to their own errors. */
const HALF_SCALING = 25;
/**
 * That of normal errors. `scale` takes the noise's variance to the squared errors' mean, whose own variance over its square is
 * `variation`. On the family's own scale, errors have a mean of `bias` and a standard deviation of `width`, both in units of the
 * noise. Once they are standardised and clipped, their mean is `centre`, and their squares have the mean `spread` and a `variance`.
 */
const NORMAL = { rows: 200, scale: 1, variation: 2, bias: 0, width: 1, centre: 0, spread: 1, variance: 2 };

type Row = Readonly<Record<"error" | "noise" | "doubt", number>>;
type Doubts = Pick<Amounts, "prediction" | "aleatoric" | "epistemic">;

/** Skewed errors are about even on this scale, so that a change shows on both sides. */
function onOwnScale(
  { own, valid }: Distribution,
  { prediction, aleatoric, epistemic }: Doubts,
  row: number,
  label: number,
): Row {
  const centre = valid(prediction[row]!);
  const unit = own.unit(centre);
  return {
    error: own.to(label) - own.to(centre),
    noise: aleatoric[row]! / unit || Number.MIN_VALUE,
    doubt: epistemic[row]! / unit,
  };
}

/** The clipped error in standard deviations, and the share of its variance that is the model's own doubt. */
function standardised({ error, noise, doubt }: Row, bias: number, width: number): [number, number] {
  const sd = Math.hypot(width * noise, doubt) || Number.MIN_VALUE;
  return [Math.max(-CLIP, Math.min(CLIP, (error - bias * noise) / sd)), (doubt / sd) ** 2];
}

/** From held-out predictions, each beside the saved model's doubt of its row. They are worth `rows` independent ones. */
export function amountErrorMemory(
  distribution: Distribution,
  heldOut: Doubts,
  y: Float64Array,
  weights: Float64Array,
  rows: number,
): ErrorMemory {
  const squares = (values: Float64Array): number =>
    mean(
      values.map((value) => value ** 2),
      weights,
    );
  const noiseOf = (total: number, doubt: number): number => Math.max(LEAST_NOISE * total, total - doubt);
  const all = Array.from(y, (label, row) => onOwnScale(distribution, heldOut, row, label));
  // The largest few would set the width by themselves.
  const ratios = Float64Array.from(all, ({ error, noise }) => error / noise);
  const most = CLIP ** 2 * mean(ratios.map(Math.abs));
  const { mean: bias, sd } = moments(ratios.map((ratio) => Math.max(-most, Math.min(most, ratio))));
  const width = Math.sqrt(noiseOf(sd ** 2, mean(all.map(({ doubt, noise }) => (doubt / noise) ** 2))));
  const z = Float64Array.from(all, (row) => standardised(row, bias, width)[0]);
  const errors = y.map((label, row) => label - heldOut.prediction[row]!);
  const [kept, whole] = [
    moments(z.map((each) => each ** 2)),
    moments(errors.map((error, row) => (error / Math.hypot(heldOut.aleatoric[row]!, heldOut.epistemic[row]!)) ** 2)),
  ];
  const found = {
    ...{ rows, bias, width, centre: mean(z), spread: kept.mean },
    scale:
      (noiseOf(squares(errors), squares(heldOut.epistemic)) / squares(heldOut.aleatoric)) **
      (rows / (rows + HALF_SCALING)),
    // Few rows seldom show how heavy the tails are.
    variance: Math.max(kept.sd ** 2, 2 * kept.mean ** 2),
    variation: Math.max(2, (whole.sd / whole.mean) ** 2),
  };
  return Object.values(found).every(Number.isFinite) ? found : { ...NORMAL, rows };
}

/** `unit` is the training labels' standard deviation. */
export function watchAmounts(
  memory: ErrorMemory | undefined,
  distribution: Distribution,
  unit: number,
): ErrorWatch<Amounts> {
  const { rows: heldOut, scale, variation, bias, width, centre, spread, variance } = { ...NORMAL, ...memory };
  function judged(predicted: Amounts, row: number, label: number): Residual & { doubt: number } {
    const [z, doubt] = standardised(onOwnScale(distribution, predicted, row, label), bias, width);
    return {
      error: z - centre,
      allowed: Math.max(TRIFLE.bias, COMMON * Math.sqrt(doubt)),
      variance: Math.max(spread, doubt),
      doubt,
    };
  }
  return {
    ...{ unit, outputs: 1, mostResidual: CLIP },
    residuals: (predicted, row, label) => [judged(predicted, row, label)],
    checks: [
      { symptom: "the predictions are too low", step: CLIP, kin: 1, isOfLevel: true },
      { symptom: "the predictions are too high", step: CLIP, kin: 1, isOfLevel: true },
      { symptom: "the errors are larger than expected", step: CLIP ** 2 - 1, kin: 1 },
    ],
    forecast({ aleatoric, epistemic }, row, ifReal) {
      const [noise, doubt] = [scale * aleatoric[row]! ** 2, Math.min(epistemic[row]!, ifReal.epistemic[row]!) ** 2];
      return [noise, doubt, epistemic[row]! ** 2, (noise + doubt) ** 2];
    },
    expected(means, rows, scored) {
      const [noise, doubt, ifMistaken, squares] = Array.from(means) as [number, number, number, number];
      // A few rows with a large noise make up the score, which then varies more.
      const uneven = squares / (noise + doubt) ** 2 || 1;
      const chance = Math.exp(BAND * Math.min(MOST_ERROR, Math.sqrt(variation * (uneven / scored + 1 / heldOut)) / 2));
      const [low, high] = [Math.sqrt(noise) / chance, Math.sqrt(noise + COMMON ** 2 * ifMistaken) * chance];
      // Rare large errors lift the mean square above what most periods show. This is its median, were it lognormal.
      const value = Math.sqrt((noise + doubt) / Math.sqrt(1 + (variation * uneven) / rows));
      return { metric: "rmse", value, low: Math.min(low, value), high };
    },
    isCovered: ({ lower, upper }, row, label) => lower[row]! <= label && label <= upper[row]!,
    errors: ({ prediction }, row, label) => [(prediction[row]! - label) ** 2, prediction[row]! - label],
    scores: (means) => ({ actual: Math.sqrt(means[0]!), bias: means[1]! }),
    excesses(predicted, row, label) {
      const { error, allowed, variance: usual, doubt } = judged(predicted, row, label);
      const square = TRIFLE.spread * spread * (1 - doubt) + COMMON ** 2 * doubt;
      return [
        error - allowed,
        usual,
        -error - allowed,
        usual,
        (error + centre) ** 2 - square,
        Math.max(variance, 2 * doubt),
      ];
    },
  };
}
