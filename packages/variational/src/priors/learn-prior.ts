import { InputError, type MatrixLike, toMatrix } from "@shiftwise/core";
import {
  adam,
  cosineDecay,
  type DomainLoss,
  fit,
  type FitOptions,
  gaussian,
  type Likelihood,
  obey,
  type ObeyOptions,
  type RegressionPrediction,
  type Rows,
  type Term,
  type TrainingData,
} from "@shiftwise/nn";
import { gaussianGuide } from "../posteriors/guides.js";
import { checkedPrior } from "./collapse.js";
import { type FittedPrior, functionsOf } from "./fitted-prior.js";

export interface PriorData extends Pick<TrainingData, "target" | "features"> {
  /** Labels are never trained on. If present, they only tell the likelihood its classes or its scale. */
  readonly source: Rows & { readonly y?: MatrixLike };
}

export interface LearnPriorOptions<Prediction = unknown> extends Omit<
  FitOptions<Prediction>,
  "posterior" | "terms" | "earlyStopping"
> {
  /** Domain losses, or `obey` terms where each needs settings of its own. */
  readonly knowledge: DomainLoss | Term | readonly (DomainLoss | Term)[];
  /** For the plain domain losses. @default 0.01 */
  readonly tau?: ObeyOptions["tau"];
  /** 0 learns a diagonal prior. @default 0 */
  readonly rank?: number;
  /**
   * Keeps the base prior's means. Right for knowledge that only rules weights out, such as `ignore`; knowledge with a
   * direction, such as `increasing`, needs free means or a rank. @default false
   */
  readonly fixMeans?: boolean;
  /**
   * Learns the prior of these parameters alone. For `ignore`, name the first kernel: otherwise the cheapest way to obey
   * is to switch whole hidden units off, which stage 2 can undo. @default all
   */
  readonly only?: readonly string[];
}

/**
 * Stage 1 of Sam et al. (2024): the Gaussian nearest to `prior(w) × Π p(φ(w, x) | τ)` over unlabelled rows, by
 * variational inference. Pass the result to `fit` as its `prior`. Warns `PRIOR_COLLAPSED` if its networks are nearly
 * constant, which satisfies most losses perfectly.
 */
export async function learnPrior<Prediction = RegressionPrediction>(
  data: PriorData,
  options: LearnPriorOptions<Prediction>,
): Promise<FittedPrior<Prediction>> {
  const { knowledge, tau = 0.01, rank = 0, fixMeans = false, only, likelihood, ...settings } = options;
  const terms = [knowledge].flat().map((piece) => (typeof piece === "function" ? obey(piece, { tau }) : piece));
  if (terms.length === 0) throw new InputError("NOTHING_TO_FIT", "knowledge is empty. Give at least one domain loss.");
  const { y, ...unlabelled } = data.source;
  const model = await fit(
    { source: unlabelled, target: data.target, features: data.features },
    {
      // A weight's gradient falls as its variance does. With the usual β₂, Adam's second moment would lag and steps
      // would stall.
      optimiser: adam({ learningRate: cosineDecay(0.05), beta2: 0.9 }),
      steps: settings.epochs === undefined ? 1000 : undefined,
      ...settings,
      likelihood: (likelihood ?? (gaussian() as Likelihood<Prediction>)).bind(y && toMatrix(y, "source.y")),
      posterior: gaussianGuide({ rank, fixMeans, only, klWeight: 1, initScale: "prior" }),
      terms,
    },
  );
  return checkedPrior(functionsOf(model), toMatrix(data.source.x), options);
}
