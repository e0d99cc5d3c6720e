import type { Matrix } from "@shiftwise/core";
import { regressionUncertainty } from "@shiftwise/uncertainty";
import type { EncodedRows } from "../encoding/encode.js";
import { EXPOSURE } from "../encoding/roles.js";
import type { Distribution } from "../distribution/distribution.js";
import { normalQuantile } from "../distribution/special.js";
import { clampToLimits } from "../rules/limits.js";
import { type Calibration, type Doubt, errorOfBlanks, tiltAt, varianceAt, type Wanted } from "./calibration.js";
import { asMixture, type Draws, type Mixture, type Sampler } from "./draws.js";
import { type Familiarity, remoteness } from "./familiarity.js";
import { movedByFarValues } from "./far-values.js";
import { sampleWithImputation } from "./imputation.js";
import { keepWithinLimits } from "./support.js";

/** One value per row, in the label's units. */
export interface Amounts {
  readonly task: "regression";
  /** The mean. */
  readonly prediction: Float64Array;
  readonly lower: Float64Array;
  readonly upper: Float64Array;
  /** The model's own doubt, as a standard deviation. */
  readonly epistemic: Float64Array;
  /** The noise, as a standard deviation. */
  readonly aleatoric: Float64Array;
  /** Those that were asked for. They never cross. */
  readonly quantiles?: readonly { readonly level: number; readonly values: Float64Array }[];
  /** For a hurdle. */
  readonly chanceOfZero?: Float64Array;
}

interface AmountModel extends Doubt {
  readonly sampler: Sampler;
  readonly distribution: Distribution;
}

/** `[draws, rows]` values, each changed by its row. */
function mapRows(values: Matrix<Float64Array>, change: (value: number, row: number) => number): Matrix<Float64Array> {
  const data = new Float64Array(values.data.length);
  for (let draw = 0, at = 0; draw < values.rows; draw++)
    for (let row = 0; row < values.cols; row++, at++) data[at] = change(values.data[at]!, row);
  return { ...values, data };
}

/** For each row, on the family's own scale. It grows as a logarithm, as the prediction does under the soft clip. */
export const errorOfDistance = (familiarity: Familiarity, rows: EncodedRows, { own }: Distribution): Float64Array =>
  remoteness(familiarity, rows).map((remote) => Math.log1p(remote) * own.spread);

/** For each row, on that scale too: the error if its far values are mistakes. */
export function errorOfFarValues(sampler: Sampler, rows: EncodedRows, { own, valid }: Distribution): Float64Array {
  const onOwnScale = (draws: Draws): Draws => ({ ...draws, means: draws.means.map((mean) => own.to(valid(mean))) });
  return movedByFarValues({ width: 1, sample: (x) => onOwnScale(sampler.sample(x)) }, rows);
}

/** A run of rows. `doubt` is the model's own, and the shift and blanks add `below` and `above`, all on the own scale. */
type Rows = Readonly<Record<"means" | "noises" | "doubt" | "below" | "above", Float64Array>>;

/** The noise's reach from the median is stretched, and joined with the doubt as two normal errors would be. */
function widenedQuantiles(
  distribution: Distribution,
  calibration: Calibration,
  rows: Rows,
): (level: number) => Float64Array {
  const { own } = distribution;
  const { stretch, lowerStretch = stretch } = calibration;
  const medians = distribution.quantiles(0.5, rows.means, rows.noises).map(own.to);
  return (level) => {
    const z = normalQuantile(level);
    return distribution.quantiles(level, rows.means, rows.noises).map((quantile, row) => {
      // A hurdle's zero stays a zero, so that the quantiles agree with its chance.
      if (quantile === 0 && distribution.shape.chanceOfZero) return 0;
      const noise = (z < 0 ? lowerStretch : stretch) * (own.to(quantile) - medians[row]!);
      return own.from(
        medians[row]! +
          Math.sign(z) * Math.hypot(noise, z * rows.doubt[row]!, z * (z < 0 ? rows.below : rows.above)[row]!),
      );
    });
  };
}

/** A level and its mirror image are found together, as the ends of one interval. */
function mixtureQuantiles({ shape }: Distribution, mixture: Mixture): (level: number) => Float64Array {
  let last: { coverage: number; lower: Float64Array; upper: Float64Array } | undefined;
  return (level) => {
    const coverage = Math.max(1e-9, Number(Math.abs(2 * level - 1).toPrecision(14)));
    if (last?.coverage !== coverage) last = { coverage, ...shape.interval!(mixture, coverage) };
    return level < 0.5 ? last.lower : last.upper;
  };
}

export function predictAmounts(model: AmountModel, rows: EncodedRows, { coverage = 0.9, quantiles }: Wanted): Amounts {
  const { sampler, calibration, familiarity, distribution } = model;
  const { noiseScale, stretch, drift, tilt } = calibration;
  const { shape, settings, own, valid } = distribution;
  const column = (): Float64Array => new Float64Array(rows.x.rows);
  const [prediction, epistemic, aleatoric, chanceOfZero] = [column(), column(), column(), column()];
  const ends = [(1 - coverage) / 2, (1 + coverage) / 2, ...(quantiles ?? [])].map((level) => ({
    level,
    values: column(),
  }));
  const [moved, blanks] = [
    errorOfFarValues(sampler, rows, distribution),
    errorOfBlanks(calibration, rows.x, rows.gaps),
  ];
  const movedInUnits = shape.support && movedByFarValues(sampler, rows);
  const remote = errorOfDistance(familiarity, rows, distribution);
  const columnsFrom = (start: number): EncodedRows["columns"] =>
    Object.fromEntries(Object.entries(rows.columns).map(([name, marks]) => [name, marks.subarray(start)]));

  sampleWithImputation(sampler, rows, (draws, start) => {
    const exposure = rows.columns[EXPOSURE]?.subarray(start);
    const drawn = asMixture(draws);
    const mixture = exposure ? { ...drawn, means: mapRows(drawn.means, (mean, row) => mean * exposure[row]!) } : drawn;
    const { mean: means, epistemicVariance, aleatoricVariance } = regressionUncertainty(mixture);
    // A limit moves a normal's whole mixture afterwards. Another family's shape depends on its mean, so that moves first.
    if (!shape.interval) clampToLimits(model.rules, columnsFrom(start), { rows: means.length, cols: 1, data: means });
    const factors = means.map(
      (mean, row) =>
        noiseScale * tiltAt(tilt, own.to(valid(mean))) * (exposure?.[row] ?? 1) ** (shape.exposurePower ?? 0),
    );
    const noises = factors.map((factor, row) => factor * Math.sqrt(aleatoricVariance[row]!));
    const sds = distribution.sd(means, noises);
    const units = means.map((mean, row) => distribution.unitAt(mean, Math.sqrt(epistemicVariance[row]!)));
    const doubt = epistemicVariance.map((variance, row) => Math.sqrt(variance) / units[row]!);
    function addedBy(far: (row: number) => number): Float64Array {
      return doubt.map((sd, row) => {
        const usual = sd ** 2 + ((stretch * sds[row]!) / units[row]!) ** 2;
        // All three stand for the error that a shift adds, so the largest counts.
        const fromShift = Math.max(drift, remote[start + row]!, far(row));
        const fromTime = varianceAt(calibration.ageing, rows.ages?.[start + row]);
        return Math.sqrt(fromShift ** 2 + fromTime + Math.max(0, blanks[start + row]! ** 2 - usual));
      });
    }
    const added = addedBy((row) => moved[start + row]!);
    // On a log scale, a mistake that raised the mean a hundredfold leaves the truth a hundred times lower, but not a hundred times higher.
    const mostUpward = (row: number): number =>
      movedInUnits ? Math.log1p(((exposure?.[row] ?? 1) * movedInUnits[start + row]!) / units[row]!) : Infinity;
    const upward = (row: number): number => Math.min(moved[start + row]!, mostUpward(row));
    const widen = (noise: number, row: number): number =>
      Math.sqrt((stretch * factors[row]! * noise) ** 2 + added[row]! ** 2);
    const quantileAt = shape.interval
      ? mixtureQuantiles(distribution, { ...mixture, sds: mapRows(mixture.sds, widen) })
      : widenedQuantiles(distribution, calibration, { means, noises, doubt, below: added, above: addedBy(upward) });
    for (const { level, values } of ends) values.set(quantileAt(level), start);
    prediction.set(means, start);
    aleatoric.set(sds, start);
    means.forEach((mean, row) => {
      epistemic[start + row] = units[row]! * Math.sqrt(doubt[row]! ** 2 + added[row]! ** 2);
      chanceOfZero[start + row] = shape.chanceOfZero?.(valid(mean), noises[row]!, settings) ?? 0;
    });
  });
  keepWithinLimits(model, rows.columns, prediction, ends);
  return {
    ...{ task: "regression", prediction, lower: ends[0]!.values, upper: ends[1]!.values, epistemic, aleatoric },
    ...(quantiles && { quantiles: ends.slice(2) }),
    ...(shape.chanceOfZero && { chanceOfZero }),
  };
}
