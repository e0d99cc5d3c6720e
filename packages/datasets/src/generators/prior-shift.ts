import { checkOption, InputError } from "@shiftwise/core";
import type { RatioTruth } from "./covariate-shift.js";
import { drawDomains, fillNormal, type GeneratorOptions, type ShiftedData, type Side } from "./domains.js";

export interface PriorShiftOptions extends GeneratorOptions {
  /** One share per class, adding up to 1. @default equal shares */
  readonly sourceShares?: readonly number[];
  /** @default [0.2, 0.8] */
  readonly targetShares?: readonly number[];
  /** The distance between the means of neighbouring classes, in standard deviations. @default 2 */
  readonly separation?: number;
  /** 2 or more. Only the first two tell the classes apart. @default 2 */
  readonly cols?: number;
}

export interface PriorShiftTruth extends RatioTruth {
  readonly sourceShares: readonly number[];
  readonly targetShares: readonly number[];
  /** Each class's probability at a row, on one side. */
  probabilities(row: ArrayLike<number>, side: Side): number[];
}

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** Unit normal classes on a circle, of which only the shares change. With two classes this is class-balance shift. */
export function priorShift(options: PriorShiftOptions = {}): ShiftedData<PriorShiftTruth> {
  const { targetShares = [0.2, 0.8], separation = 2, cols = 2 } = options;
  const classes = targetShares.length;
  const { sourceShares = targetShares.map(() => 1 / classes) } = options;
  const shares = { source: sourceShares, target: targetShares };
  for (const [side, list] of Object.entries(shares))
    if (classes < 2 || list.length !== classes || list.some((share) => share < 0) || !(Math.abs(sum(list) - 1) < 1e-6))
      throw new InputError(
        "BAD_OPTION",
        `${side}Shares is [${list.join(", ")}]. Give both sides one share for each of 2 or more classes, adding up to 1.`,
      );
  if (cols < 2) throw new InputError("BAD_OPTION", `cols is ${cols}. Give 2 or more.`);
  const radius = checkOption("separation", separation, "nonNegative") / (2 * Math.sin(Math.PI / classes));
  const means = targetShares.map((_, label) => {
    const angle = (2 * Math.PI * label) / classes;
    return [-radius * Math.cos(angle), radius * Math.sin(angle)] as const;
  });

  /** Each class's share times its density, up to a factor that is common to both sides. */
  function joint(row: ArrayLike<number>, side: Side): number[] {
    const logs = means.map(([first, second]) => first * row[0]! + second * row[1]!);
    const top = Math.max(...logs);
    return logs.map((log, label) => shares[side][label]! * Math.exp(Math.max(log - top, -600)));
  }
  function probabilities(row: ArrayLike<number>, side: Side): number[] {
    const terms = joint(row, side);
    const total = sum(terms);
    return terms.map((term) => term / total);
  }
  const ratio = (row: ArrayLike<number>): number => sum(joint(row, "target")) / sum(joint(row, "source"));

  const { source, target } = drawDomains(options, cols, (cells, random, side) => {
    let left = random.uniform() * sum(shares[side]);
    const label = Math.max(
      0,
      shares[side].findIndex((share) => (left -= share) <= 0),
    );
    fillNormal(cells, random);
    means[label]!.forEach((mean, col) => (cells[col]! += mean));
    return label;
  });
  const weights = source.y.map((_, row) => ratio(source.x.data.subarray(row * cols, (row + 1) * cols)));
  return { source, target, truth: { sourceShares, targetShares, probabilities, ratio, weights } };
}
