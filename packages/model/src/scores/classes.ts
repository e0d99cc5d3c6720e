import { LEAST_PROBABILITY } from "@shiftwise/core";
import { mean } from "@shiftwise/core/statistics";
import { auroc, averagePrecision } from "@shiftwise/uncertainty";
import type { Classes } from "../doubt/sets.js";
import type { CostTable } from "../prediction/decide.js";
import type { Scored } from "./scored.js";

interface Overall {
  readonly accuracy: number;
  readonly logLoss: number;
  /** Of the `positive` class, or else the mean over the classes that have rows. Null if the rows have one class. */
  readonly auroc: number | null;
  readonly averagePrecision: number | null;
}

export interface ClassScores extends Overall {
  readonly task: "classification";
  /** The constant's log loss. */
  readonly baseline: number;
  /** The scores of giving every row these labels' own class shares. */
  readonly constant: Overall;
  readonly coverage: number;
  readonly meanSetSize: number;
  /** Of two classes: the one that means yes, or else the rarer in training. */
  readonly positive?: string;
  /** A share of no rows is null. */
  readonly classes: readonly ({ readonly name: string; readonly rows: number } & Readonly<
    Record<"precision" | "recall" | "coverage", number | null>
  >)[];
  /** How many rows of each true class were predicted as each class, in the order of `classes`. */
  readonly confusion: readonly (readonly number[])[];
  /** With `cost`: the decisions' real cost for each row, and that of the best decision to take for all. */
  readonly cost?: {
    readonly mean: number;
    readonly constant: number;
    readonly constantDecision: string;
    readonly decisions: readonly { readonly name: string; readonly rows: number; readonly constant: number }[];
  };
}

/** The weighted mean of a value over some rows. */
const meanOver = (rows: readonly number[], { weights }: Scored, value: (row: number) => number | boolean): number =>
  mean(
    rows.map((row) => Number(value(row))),
    rows.map((row) => weights[row]!),
  );

/** A class that training never saw has no stated cost, so its rows cost 0. */
function scoreDecisions(
  { decisions, costs }: CostTable,
  decided: readonly string[],
  scored: Scored,
): ClassScores["cost"] {
  const { y, rows } = scored;
  const each = decisions.map((name, at) => ({
    name,
    rows: rows.filter((row) => decided[row] === name).length,
    constant: meanOver(rows, scored, (row) => costs[at]![y[row]!] ?? 0),
  }));
  const best = each.reduce((least, next) => (next.constant < least.constant ? next : least));
  return {
    mean: meanOver(rows, scored, (row) => costs[decisions.indexOf(decided[row]!)]![y[row]!] ?? 0),
    ...{ constant: best.constant, constantDecision: best.name, decisions: each },
  };
}

export function scoreClasses(
  { task, classes, prediction, probabilities, set, decision }: Classes & { readonly decision?: readonly string[] },
  scored: Scored,
  { positive, costs }: { readonly positive?: number; readonly costs?: CostTable },
): ClassScores {
  const { y, rows, weights } = scored;
  const over = (value: (row: number) => number | boolean): number => meanOver(rows, scored, value);
  const chance = (row: number, at: number): number => (at < 0 ? 0 : probabilities.data[row * classes.length + at]!);
  const isRight = (row: number): boolean => prediction[row] === classes[y[row]!];
  const isCovered = (row: number): boolean => set[row]!.includes(classes[y[row]!]!);
  const shares = new Map([...new Set(rows.map((row) => y[row]!))].map((at) => [at, over((row) => y[row] === at)]));
  const ranked = [...shares.keys()].filter((at) => shares.size > 1 && at >= 0 && at === (positive ?? at));
  const overRanked = (score: (at: number) => number): number | null =>
    ranked.length > 0 ? mean(ranked.map(score)) : null;
  const ranking = (score: typeof auroc): number | null =>
    overRanked((at) =>
      score(
        rows.map((row) => chance(row, at)),
        rows.map((row) => y[row] === at),
        rows.map((row) => weights[row]!),
      ),
    );
  const shareOf = (some: number[], is: typeof isRight): number | null =>
    some.length > 0 ? meanOver(some, scored, is) : null;
  const baseline = [...shares.values()].reduce((sum, share) => sum + share * Math.log(1 / share), 0);
  const confusion = classes.map(() => classes.map(() => 0));
  for (const row of rows) if (y[row]! >= 0) confusion[y[row]!]![classes.indexOf(prediction[row]!)]!++;
  return {
    task,
    accuracy: over(isRight),
    logLoss: over((row) => -Math.log(Math.max(chance(row, y[row]!), LEAST_PROBABILITY))),
    ...{ auroc: ranking(auroc), averagePrecision: ranking(averagePrecision), baseline },
    constant: {
      ...{ accuracy: Math.max(...shares.values()), logLoss: baseline },
      ...{ auroc: overRanked(() => 0.5), averagePrecision: overRanked((at) => shares.get(at)!) },
    },
    coverage: over(isCovered),
    meanSetSize: over((row) => set[row]!.length),
    ...(positive !== undefined && { positive: classes[positive] }),
    classes: classes.map((name, at) => {
      const [own, called] = [rows.filter((row) => y[row] === at), rows.filter((row) => prediction[row] === name)];
      const [precision, recall, coverage] = [shareOf(called, isRight), shareOf(own, isRight), shareOf(own, isCovered)];
      return { name, rows: own.length, precision, recall, coverage };
    }),
    confusion,
    ...(costs && { cost: scoreDecisions(costs, decision!, scored) }),
  };
}
