import type { Feature, Key, Matrix } from "@shiftwise/core";
import type { Task } from "@shiftwise/datasets";
import { type Distance, fitDistance } from "@shiftwise/uncertainty";
import type { EncodedRows } from "../inputs/encode.js";
import { type BoundRule, isMonotone } from "../rules/bind.js";

/** Where the training rows lie. */
export interface Familiarity {
  /** Over all the columns that are not ignored. */
  readonly distance: Distance;
  /** For classes it leaves out the monotone columns too: there, moving along one must not undo the rule. */
  readonly outward: Distance;
  /** The `outward` distance within which nearly all held-out training rows lie. */
  readonly reach: number;
}

const REACH_QUANTILE = 0.99;
/** This many standard deviations past the reach, the network is taken to be as unsure as it was before any data. */
const HORIZON = 5;

export function fitFamiliarity(
  { kept, heldOut }: { kept: Matrix; heldOut: Matrix },
  { features, rules, task }: { features: readonly Feature[]; rules: readonly BoundRule[]; task: Task },
  key: Key,
): Familiarity {
  function without(leavesOut: (rule: BoundRule) => boolean): Distance {
    const names = new Set(rules.flatMap((rule) => (rule.isInput ? [rule.label] : leavesOut(rule) ? rule.columns : [])));
    return fitDistance(kept, { key, columns: features.flatMap(({ column }, at) => (names.has(column) ? [] : [at])) });
  }
  const outward = without((rule) => rule.kind === "ignore" || (task === "classification" && isMonotone(rule)));
  return {
    distance: without(({ kind }) => kind === "ignore"),
    outward,
    reach: outward.distance(heldOut).sort()[Math.floor(REACH_QUANTILE * heldOut.rows)]!,
  };
}

/**
 * For each row, 0 among the data and 1 at the horizon, and growing on. The posterior alone says too little of this: its
 * doubt hardly rises between clusters, and a ReLU classifier can stay sure at any distance (Hein et al., 2019).
 */
export function remoteness({ outward, reach }: Familiarity, { x, pulled }: EncodedRows): Float64Array {
  return outward.distance(x).map((distance, row) => Math.max(0, distance + pulled[row]! - reach) / HORIZON);
}
