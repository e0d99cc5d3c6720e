import type { Feature, Key, Matrix } from "@shiftwise/core";
import type { Task } from "@shiftwise/datasets";
import { type Distance, fitDistance, LEAST_ROWS_PER_CENTRE, restoreDistance } from "@shiftwise/uncertainty";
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

interface About {
  readonly features: readonly Feature[];
  readonly rules: readonly BoundRule[];
  readonly task: Task;
}

/** The features that count for each of the two distances. */
function columnsFor({ features, rules, task }: About): Record<"distance" | "outward", number[]> {
  function without(leavesOut: (rule: BoundRule) => boolean): number[] {
    const names = new Set(rules.flatMap((rule) => (rule.isInput ? [rule.label] : leavesOut(rule) ? rule.columns : [])));
    return features.flatMap(({ column }, at) => (names.has(column) ? [] : [at]));
  }
  return {
    distance: without(({ kind }) => kind === "ignore"),
    outward: without((rule) => rule.kind === "ignore" || (task === "classification" && isMonotone(rule))),
  };
}

export function fitFamiliarity(
  { kept, heldOut }: { kept: Matrix; heldOut: Matrix },
  about: About,
  key: Key,
): Familiarity {
  const columns = columnsFor(about);
  // The mean of so few rows would give them away. Zero is the encoder's own centre.
  const rows = kept.rows < LEAST_ROWS_PER_CENTRE ? { ...kept, rows: 1, data: new Float32Array(kept.cols) } : kept;
  const outward = fitDistance(rows, { key, columns: columns.outward });
  return {
    distance: fitDistance(rows, { key, columns: columns.distance }),
    outward,
    reach: outward.distance(heldOut).sort()[Math.floor(REACH_QUANTILE * heldOut.rows)]!,
  };
}

/** An earlier model's centres, less the columns that new rules leave out, with a reach that takes in the new rows. */
export function inheritFamiliarity(earlier: Familiarity, rows: Matrix, about: About): Familiarity {
  const columns = columnsFor(about);
  function narrowed(name: "distance" | "outward"): Distance {
    const { used, centres } = earlier[name].state;
    const had = [...used!.data.keys()].filter((feature) => used!.data[feature]);
    const stays = (feature: number): boolean => had.includes(feature) && columns[name].includes(feature);
    const data = Float64Array.from(centres!.data).filter((_, at) => stays(had[at % had.length]!));
    return restoreDistance({
      used: { shape: used!.shape, data: Uint8Array.from(used!.data.keys(), (feature) => Number(stays(feature))) },
      centres: { shape: [centres!.shape[0]!, had.filter(stays).length], data },
    });
  }
  const outward = narrowed("outward");
  return { distance: narrowed("distance"), outward, reach: Math.max(earlier.reach, ...outward.distance(rows)) };
}

/** For each row. A value that was pulled in for the network counts as far as it lay. */
export function distanceOf(measure: Distance, { x, pulled }: EncodedRows): Float64Array {
  const squares = new Float64Array(x.rows);
  for (const { feature, byRow } of pulled)
    if (measure.state.used!.data[feature]) for (const [row, lost] of byRow) squares[row]! += lost ** 2;
  return measure.distance(x).map((distance, row) => distance + Math.sqrt(squares[row]!));
}

/**
 * For each row, 0 among the data and 1 at the horizon, and growing on. The posterior alone says too little of this: its
 * doubt hardly rises between clusters, and a ReLU classifier can stay sure at any distance (Hein et al., 2019).
 */
export function remoteness({ outward, reach }: Familiarity, rows: EncodedRows): Float64Array {
  return distanceOf(outward, rows).map((distance) => Math.max(0, distance - reach) / HORIZON);
}
