import { huber, logLoss, type Loss, squaredError, tweedie } from "@shiftwise/boost";
import { distributionFor, EXPOSURE, type FamilySpec, type Link } from "@shiftwise/model/parts";
import { type LabelledRows, weightsOf } from "../data/rows.js";
import type { Setup } from "./learner.js";

/** A family, as trees learn it. */
export interface TreeLabels {
  readonly loss: Loss;
  /** On the scale of the family's parameters, and for one unit of any exposure. */
  readonly y: Float64Array;
  readonly weights?: Float64Array;
  readonly link?: Link;
}

/** Between Poisson's variance and the gamma's. Any power gives the mean, whatever the errors' true shape. */
const POWER = 1.5;

export function treeLabels(
  rows: LabelledRows,
  { classes, link, isLeastSquares }: Setup,
  family: FamilySpec,
): TreeLabels {
  const given = weightsOf(rows, rows.weights);
  if (classes > 0) return { loss: logLoss(classes), y: rows.y, weights: given };
  const exposure = rows.columns[EXPOSURE];
  const [centre, scale] = [family.centre as number, family.scale as number];
  const y = rows.y.map((label, row) => (label / (exposure?.[row] ?? 1) - centre) / scale);
  const weights = exposure?.map((own, row) => own ** (link ? 2 - POWER : 1) * (given?.[row] ?? 1)) ?? given;
  if (link) return { loss: tweedie(POWER), y, weights, link: { ...link, centre: 0, scale: 1 } };
  const { interval, support } = distributionFor(family).shape;
  return { loss: (interval ?? support ?? isLeastSquares) ? squaredError() : huber(1), y, weights };
}
