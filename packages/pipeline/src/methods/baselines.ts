import { InputError } from "@shiftwise/core";
import { joined, upTo } from "@shiftwise/core/statistics";
import type { TrainingData } from "@shiftwise/nn";
import { balanceLabelled } from "@shiftwise/transfer/adapt";
import { joinRows, type TableData } from "../data/rows.js";
import { networkLadder } from "../learners/ladder.js";
import { shortened } from "../learners/network.js";
import type { Method } from "./method.js";

/** Gives the labelled target as much weight as the source. */
export const balanced = (data: TrainingData): TrainingData => (data.labelledTarget ? balanceLabelled(data) : data);

/**
 * The labelled target as the only labelled rows. The rules still bind on all the others. It is one domain: ids of its own
 * would pick among a fitted model's adapters.
 */
export function onTargetLabels({ source, target, labelledTarget, features }: TableData): TrainingData {
  return { source: { ...labelledTarget!, domains: undefined }, target: joinRows(source, target), features };
}

/** Both tables as one, in which the labelled target weighs as much as the source, or each of its rows at `most` this. */
export function pooledRows({ source, labelledTarget, features }: TableData, most = Infinity): TableData {
  const { y, groups } = labelledTarget!;
  const weights = joined([
    source.weights ?? source.y.map(() => 1),
    y.map(() => Math.max(1, Math.min(most, source.y.length / y.length))),
  ]);
  const ids = joined([
    source.groups ?? upTo(source.y.length),
    y.map((_, row) => source.y.length + (groups?.[row] ?? row)),
  ]);
  return { source: { ...joinRows(source, labelledTarget), y: joined([source.y, y]), weights, groups: ids }, features };
}

export const sourceOnly: Method = { isBaseline: true, keepsRule: true };

export const pooling: Method = {
  needs: ["labelledTarget"],
  train: ({ learn }, data, run) => learn(balanced(data), run),
  rows: pooledRows,
};

export const targetOnly: Method = {
  needs: ["labelledTarget"],
  leavesSource: true,
  rows: ({ labelledTarget, features }) => ({ source: labelledTarget!, features }),
  isApartFromSource: true,
  check({ labelledTarget }, name) {
    if (new Set(labelledTarget!.y).size > 1) return;
    throw new InputError(
      "BAD_METHOD",
      `The method "${name}" cannot learn from labelled target rows that all have one label. Label more, or use auto.`,
    );
  },
  // The prior that suited the source's many rows would flatten a fit to a few.
  train: ({ learn }, data, run) =>
    learn(onTargetLabels(data), { ...shortened(run), settings: networkLadder(data.labelledTarget!.x.rows).at(-1)! }),
};
