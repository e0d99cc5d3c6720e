import { type Tensor, tf } from "@shiftwise/backend";
import { checkOption, InputError } from "@shiftwise/core";
import { MAX_GROUPS } from "@shiftwise/model/parts";
import type { DomainLoss, Hypothesis, RawColumns } from "@shiftwise/nn";
import { chooseOutput, rawColumn, unitFree } from "./outputs.js";

/**
 * A single gap within this many standard errors is put down to sampling error. The largest of several gets a wider
 * margin.
 */
const CHANCE = 2;

/**
 * Sampling error is allowed for up to this variance of a group's predictions: twice the label's spread. Most batches
 * show a smaller gap than the allowance, so with no cap, clipped gradients would spread the predictions without end.
 */
const MOST_VARIANCE = 4;

export interface ParityOptions {
  /** The values that the column takes, one for each group. Rows with another value, or none, are in no group. */
  readonly groups: readonly number[];
  /** The class or label column. @default all of them */
  readonly output?: number;
  /** The gap that counts as equal. @default 0.01 */
  readonly tolerance?: number;
}

/**
 * Every group has the same mean prediction (demographic parity). φ is one value for all rows: the largest gap between
 * two groups, in probability or in standard deviations of the label. `column` is a raw column, and need not be an
 * input. A constant network obeys too.
 */
export function parity(column: string, { groups, output, tolerance = 0.01 }: ParityOptions): DomainLoss {
  const label = `parity: ${column}`;
  checkOption("tolerance", tolerance, "nonNegative");
  if (new Set(groups).size !== groups.length || groups.length < 2 || groups.length > MAX_GROUPS)
    throw new InputError("BAD_RULE", `The rule "${label}" needs 2 to ${MAX_GROUPS} different values as its "groups".`);

  /** For each pair of groups and each output, `[groups, groups, outputs]`; 0 where either has under two rows. */
  function compare(h: Hypothesis, x: Tensor, columns: RawColumns): { gap: Tensor; variance: Tensor } {
    const { values, missing } = rawColumn(columns, column, label);
    const all = unitFree(h, x);
    const scores = output === undefined ? all : all.slice([0, chooseOutput(h, output, label)], [-1, 1]);
    const members = tf
      .tensor2d([...groups], [groups.length, 1])
      .equal(values)
      .toFloat()
      .mul(tf.sub(1, missing));
    const counts = members.sum(1, true);
    const means = members.matMul(scores).div(counts.maximum(1));
    const squares = members.matMul(scores.square()).div(counts.maximum(1));
    const varianceOfMean = squares.sub(means.square()).minimum(MOST_VARIANCE).div(counts.sub(1).maximum(1));
    const present = counts.greater(1).toFloat();
    const both = present.expandDims(1).mul(present.expandDims(0));
    return {
      gap: means.expandDims(1).sub(means.expandDims(0)).mul(both),
      variance: varianceOfMean
        .expandDims(1)
        .add(varianceOfMean.expandDims(0))
        .mul(both)
        .mul(tf.sub(1, tf.eye(groups.length)).expandDims(2)),
    };
  }

  const loss: DomainLoss = (h, x, _, columns) => compare(h, x, columns).gap.max();
  const sampling: DomainLoss["sampling"] = (h, x, _, columns) => {
    const { gap, variance } = compare(h, x, columns);
    const pairs = (groups.length * (groups.length - 1)) / 2;
    // Each pair is there twice. Of two classes, both show the same gap.
    const repeats = 2 * (groups.length - 1) * (h.task === "classification" && gap.shape[2]! > 1 ? 2 : 1);
    return {
      unbiasedSquare: gap.square().sub(variance).sum().div(repeats),
      beyondChance: gap
        .sub(
          variance
            .relu()
            .sqrt()
            .mul(Math.sqrt(CHANCE ** 2 + 2 * Math.log(pairs))),
        )
        .max()
        .relu(),
    };
  };
  const applies: DomainLoss["applies"] = (columns) => tf.sub(1, rawColumn(columns, column, label).missing);
  const spec = { kind: "parity", column, groups: [...groups], tolerance, ...(output !== undefined && { output }) };
  // The gap that a squared penalty leaves is about proportional to τ².
  const tau = 1.2 * Math.sqrt(Math.max(tolerance, 0.001));
  return Object.assign(loss, { label, spec, sampling, strata: { column, values: groups }, applies, tolerance, tau });
}
