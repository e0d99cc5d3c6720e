// Whether one column's effect has changed: a score test of the errors against each feature (Rao, 1948). It finds changes that
// leave the level and the loss nearly as they were, and names their column.
import { upTo } from "@shiftwise/core/statistics";
import type { ModelParts } from "../prediction/parts.js";
import { type ErrorWatch, fails, type Residual } from "./error-watch.js";

/** The features that are tested, each against each of the watch's residuals. */
export interface Slopes {
  readonly features: readonly number[];
  readonly names: readonly string[];
  /** How many sums a period needs. */
  readonly size: number;
  readonly step: number;
}

const MOST_FEATURES = 64;
/** A feature counts up to this many standard deviations. */
const CLIP = 2;
/** For each test: the sum of error × feature, what is allowed of it, and its variance. */
const SUMS = 3;

/** Numbers come first, and then as many categories as there is room for. */
export function slopesFor({ encoder, stats }: ModelParts, { outputs, mostResidual }: ErrorWatch): Slopes {
  const dates = encoder.columns.flatMap(({ name, type }) => (type === "date" ? [name] : []));
  const having = (role: string): number[] =>
    encoder.features.flatMap((own, at) =>
      own.role === role && at !== stats.time?.feature && !dates.includes(own.column) ? [at] : [],
    );
  const features = [...having("value"), ...having("category")].slice(0, MOST_FEATURES);
  const names = features.map((at) => encoder.features[at]!.column);
  return { features, names, size: SUMS * outputs * features.length, step: CLIP * mostResidual };
}

export function addSlopes(
  sums: Float64Array,
  { features }: Slopes,
  cells: ArrayLike<number>,
  residuals: readonly Residual[],
): void {
  let at = 0;
  for (const feature of features) {
    const value = Math.max(-CLIP, Math.min(CLIP, cells[feature]!));
    for (const { error, allowed, variance } of residuals) {
      sums[at++]! += error * value;
      sums[at++]! += allowed * Math.abs(value);
      sums[at++]! += variance * value * value;
    }
  }
}

/** The columns whose effect these periods' labels contradict, the clearest first. */
export function changedColumns(periods: readonly Float64Array[], { names, size, step }: Slopes): string[] {
  const tests = size / SUMS;
  const failed = upTo(tests).flatMap((test) => {
    const [sum, allowed, variance] = upTo(SUMS).map((at) =>
      periods.reduce((all, own) => all + own[SUMS * test + at]!, 0),
    );
    const excess = Math.abs(sum!) - allowed!;
    const name = names[Math.floor((test * names.length) / tests)]!;
    return fails({ step, kin: tests }, excess, variance!, 0) ? [{ name, size: excess / Math.sqrt(variance!) }] : [];
  });
  return [...new Set(failed.sort((first, second) => second.size - first.size).map(({ name }) => name))];
}
