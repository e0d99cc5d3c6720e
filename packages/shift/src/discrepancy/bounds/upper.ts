import { checkOption, InputError } from "@shiftwise/core";
import type { Samples } from "../../samples.js";
import {
  assemble,
  checkUpTo,
  deltaOf,
  type Evidence,
  hiddenTerm,
  type RiskBound,
  rowsOf,
  sizeOf,
  sourceTerm,
} from "./terms.js";

export interface TotalVariationEvidence extends Omit<Evidence, "rows"> {
  /** From 0 to 1, as `totalVariation` gives it. */
  readonly totalVariation: number;
  /** How often the two labelling rules disagree, in the domain where they do so less. 0 under covariate shift. */
  readonly labellingGap?: number | null;
}

/**
 * Ben-David et al. (2006), for two classes and 0-1 loss: source risk + total variation + labelling gap. The paper adds
 * twice the usual total variation, but once is enough for a loss within [0, 1]. No sample can bound that term's error.
 */
export function totalVariationBound(
  evidence: TotalVariationEvidence,
): RiskBound<"sourceRisk" | "discrepancy" | "labellingGap"> {
  return assemble(
    {
      sourceRisk: sourceTerm(evidence, 1),
      discrepancy: { value: checkUpTo("totalVariation", evidence.totalVariation, 1), finiteSample: null },
      labellingGap: hiddenTerm("labellingGap", evidence.labellingGap, 1),
    },
    1,
  );
}

export interface JointEvidence extends Evidence {
  /** The least sum of source and target risk that one model of the class reaches. */
  readonly jointError?: number | null;
}

export interface HDivergenceEvidence extends JointEvidence {
  /** The HΔH-divergence, from 0 to 2. */
  readonly hDivergence: number;
  /** That of the models H, such as columns + 1 for linear ones. With `rows`, it gives the finite-sample part. */
  readonly vcDimension?: number;
}

/** Ben-David et al. (2010, Theorem 2), for two classes and 0-1 loss: source risk + ½ divergence + joint error. */
export function hDivergenceBound(
  evidence: HDivergenceEvidence,
): RiskBound<"sourceRisk" | "discrepancy" | "jointError"> {
  const { hDivergence, vcDimension, jointError } = evidence;
  const rows = rowsOf(evidence);
  let finiteSample: number | null = null;
  if (vcDimension !== undefined) checkOption("vcDimension", vcDimension, "count");
  if (rows && vcDimension) {
    const fewer = Math.min(rows.source, rows.target);
    finiteSample = 2 * Math.sqrt((2 * vcDimension * Math.log(2 * fewer) + Math.log(2 / deltaOf(evidence))) / fewer);
  }
  return assemble(
    {
      sourceRisk: sourceTerm(evidence, 1),
      discrepancy: { value: checkUpTo("hDivergence", hDivergence, 2) / 2, finiteSample },
      jointError: hiddenTerm("jointError", jointError, 2),
    },
    1,
  );
}

export interface MansourEvidence extends Evidence {
  /** The model's mean loss against the predictions of the best source model, on held-out source rows. */
  readonly sourceRisk: number;
  readonly discrepancy: number;
  /** 0-1 loss is the absolute loss of labels 0 and 1. `linearDiscrepancy` goes with "squared". */
  readonly loss: "absolute" | "squared";
  /** The largest loss possible. */
  readonly maxLoss: number;
  /** The risk of the best target model. */
  readonly bestTargetRisk?: number | null;
  /** The mean loss on the target between the best source model and the best target model. */
  readonly bestModelsGap?: number | null;
  /** The models' empirical Rademacher complexity on each sample. With `rows`, it gives the finite-sample part. */
  readonly rademacher?: Samples<number>;
}

/**
 * Mansour et al. (2009): the sum of the four terms. The proof needs the triangle inequality, which only the root of the
 * squared loss obeys. For that loss the bound is (√(source risk + discrepancy) + √best target risk + √gap)².
 */
export function mansourBound(
  evidence: MansourEvidence,
): RiskBound<"sourceRisk" | "discrepancy" | "bestTargetRisk" | "bestModelsGap"> {
  const { loss } = evidence;
  if (loss !== "absolute" && loss !== "squared")
    throw new InputError("BAD_OPTION", `loss is ${String(loss)}. Give "absolute" or "squared".`);
  const maxLoss = checkOption("maxLoss", evidence.maxLoss, "positive");
  // The steepest slope of the loss. The paper's q is this for losses of at most 1.
  const slope = loss === "squared" ? 2 * Math.sqrt(maxLoss) : 1;
  const terms = {
    sourceRisk: sourceTerm(evidence, maxLoss),
    discrepancy: {
      value: checkOption("discrepancy", evidence.discrepancy, "nonNegative"),
      finiteSample: rademacherPart(evidence, 4 * slope, maxLoss * Math.sqrt(4.5)),
    },
    bestTargetRisk: hiddenTerm("bestTargetRisk", evidence.bestTargetRisk, maxLoss),
    bestModelsGap: hiddenTerm("bestModelsGap", evidence.bestModelsGap, maxLoss),
  };
  if (loss === "absolute") return assemble(terms, maxLoss);
  const root =
    Math.sqrt(sizeOf(terms.sourceRisk) + sizeOf(terms.discrepancy)) +
    Math.sqrt(sizeOf(terms.bestTargetRisk)) +
    Math.sqrt(sizeOf(terms.bestModelsGap));
  return assemble(terms, maxLoss, root ** 2);
}

export interface ShenEvidence extends JointEvidence {
  /** The distance of order 1. The sliced distance is too small to stand in for it. */
  readonly wasserstein: number;
  /** K, a Lipschitz constant of every model in the class. */
  readonly lipschitz: number;
  /** The largest loss possible. @default 1 */
  readonly maxLoss?: number;
  /** The Rademacher complexity of the 1-Lipschitz functions on each sample. */
  readonly rademacher?: Samples<number>;
  /** The greatest distance between two possible rows. With `rows` and `rademacher`, it gives the finite-sample part. */
  readonly diameter?: number;
}

/**
 * Shen et al. (2018), for absolute loss: source risk + 2K W₁ + joint error. The finite-sample part is that of
 * Sriperumbudur et al. (2009), and carries the factor 2K too.
 */
export function shenBound(evidence: ShenEvidence): RiskBound<"sourceRisk" | "discrepancy" | "jointError"> {
  const { wasserstein, lipschitz, jointError, diameter, maxLoss = 1 } = evidence;
  checkOption("maxLoss", maxLoss, "positive");
  const factor = 2 * checkOption("lipschitz", lipschitz, "nonNegative");
  const finiteSample =
    diameter === undefined
      ? null
      : rademacherPart(evidence, 2 * factor, factor * checkOption("diameter", diameter, "positive") * Math.sqrt(18));
  return assemble(
    {
      sourceRisk: sourceTerm(evidence, maxLoss),
      discrepancy: { value: factor * checkOption("wasserstein", wasserstein, "nonNegative"), finiteSample },
      jointError: hiddenTerm("jointError", jointError, 2 * maxLoss),
    },
    maxLoss,
  );
}

/** The sum over both samples of `weight` ℜ + `spread` √(log(4 / δ) / rows). */
function rademacherPart(evidence: MansourEvidence | ShenEvidence, weight: number, spread: number): number | null {
  const [rows, { rademacher }] = [rowsOf(evidence), evidence];
  if (!rows || rademacher === undefined) return null;
  const part = (name: keyof Samples): number =>
    weight * checkOption(`rademacher.${name}`, rademacher[name], "nonNegative") +
    spread * Math.sqrt(Math.log(4 / deltaOf(evidence)) / rows[name]);
  return part("source") + part("target");
}
