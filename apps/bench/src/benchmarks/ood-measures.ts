import { type Key, type Matrix, takeRows } from "@shiftwise/core";
import type { Images } from "@shiftwise/datasets";
import type { ClassPrediction, Model } from "@shiftwise/nn";
import {
  auroc,
  type ClassificationUncertainty,
  classificationUncertainty,
  fitDetector,
  fitDistance,
} from "@shiftwise/uncertainty";

type Classifier = Model<ClassPrediction>;

const MEASURES = [
  "maxProbability",
  "entropy",
  "expectedEntropy",
  "mutualInformation",
  "probabilityVariance",
  "distance",
  "default",
] as const;
type Measure = (typeof MEASURES)[number];

/** One value per row for each measure, higher where a row is stranger. */
type Strangeness = Readonly<Record<Measure, Float64Array>>;

/** What the default detector watches. */
type Signals = Pick<Strangeness, "entropy" | "mutualInformation" | "distance">;

interface Inspection {
  readonly probabilities: Matrix<Float64Array>;
  readonly strangeness: Strangeness;
  /** The share of rows that the default detector flags, at its default false-alarm rate. */
  readonly flagged: number;
}

/** Distances start from `train`, which the model has seen. The detector ranks against `heldOut`, which it has not. */
export async function createInspector(
  model: Classifier,
  { train, heldOut }: { readonly train: Matrix; readonly heldOut: Matrix },
  key: Key,
): Promise<(x: Matrix) => Promise<Inspection>> {
  const familiar = fitDistance(await model.features(train), { key, metric: "mahalanobis" });
  async function measure(x: Matrix): Promise<{ doubt: ClassificationUncertainty; signals: Signals }> {
    const doubt = classificationUncertainty((await model.sample(x)).means);
    const distance = familiar.distance(await model.features(x));
    return { doubt, signals: { entropy: doubt.entropy, mutualInformation: doubt.mutualInformation, distance } };
  }
  const detector = fitDetector((await measure(heldOut)).signals);
  return async (x) => {
    const { doubt, signals } = await measure(x);
    const maxProbability = doubt.maxProbability.map((probability) => -probability);
    return {
      probabilities: doubt.probabilities,
      strangeness: { ...doubt, ...signals, maxProbability, default: detector.score(signals) },
      flagged: detector.flag(signals).filter(Boolean).length / x.rows,
    };
  };
}

/** For each measure, the chance that a strange row outscores a familiar one. */
export function separation(familiar: Strangeness, strange: Strangeness): Record<Measure, number> {
  const isStrange = [...Array.from(familiar.entropy, () => 0), ...Array.from(strange.entropy, () => 1)];
  const entries = MEASURES.map((name) => [name, auroc([...familiar[name], ...strange[name]], isStrange)]);
  return Object.fromEntries(entries) as Record<Measure, number>;
}

/**
 * The fast gradient sign method (Goodfellow et al., 2015), aimed at the very draws with which the model predicts.
 * It keeps the images that the model had right and now gets wrong. `rate` is their share of those that it had right.
 */
export async function successfulAttacks(
  model: Classifier,
  { x, y }: Pick<Images, "x" | "y">,
  epsilon: number,
): Promise<{ x: Matrix; rate: number }> {
  const gradient = await model.lossGradient({ x, y });
  const data = Float32Array.from(x.data, (pixel, at) =>
    Math.min(1, Math.max(0, pixel + epsilon * Math.sign(gradient.data[at]!))),
  );
  const [before, after] = [await model.predict(x), await model.predict({ ...x, data })];
  const right = [...y.keys()].filter((row) => before.classes[row] === y[row]);
  const fooled = right.filter((row) => after.classes[row] !== y[row]);
  if (fooled.length === 0) throw new Error(`No attack on ${x.rows} images succeeded, so there is nothing to detect.`);
  return { x: takeRows({ ...x, data }, fooled), rate: fooled.length / right.length };
}
