// From the attribution of a predictor's location to that of the output which users see.
import { rowOf } from "@shiftwise/core";
import { columnOf, mean, upTo } from "@shiftwise/core/statistics";
import { softmaxRows } from "@shiftwise/uncertainty";
import type { Predicted } from "../families/family.js";
import type { ModelParts } from "../prediction/parts.js";
import { isFirmBound } from "../rules/limits.js";
import type { Account } from "./account.js";
import type { Attribution, Game } from "./game.js";

const STEPS = 6;
/** A logit that takes its class out of a softmax. */
const OUT = -1e30;

/** `weightsAt` gives what each output counts against one background row. */
function averaged(
  { background, players }: Game,
  { width, values }: Attribution,
  row: number,
  weightsAt: (other: number) => ArrayLike<number>,
): Float64Array {
  const sums = new Float64Array(players);
  for (let other = 0; other < background.rows; other++) {
    const [first, weights] = [(row * background.rows + other) * players * width, weightsAt(other)];
    for (let at = 0; at < players * width; at++)
      sums[Math.floor(at / width)]! += (weights[at % width]! * values[first + at]!) / background.rows;
  }
  return sums;
}

const logOfSum = (logs: Float64Array): number => {
  const most = Math.max(...logs);
  return most + Math.log(logs.reduce((sum, each) => sum + Math.exp(each - most), 0));
};

/** `all` is `[rows, width]`. */
function logOddsIn(all: Float64Array, width: number, row: number, shown: number): number {
  const logs = all.slice(row * width, (row + 1) * width);
  return logs[shown]! - logOfSum(logs.fill(-Infinity, shown, shown + 1));
}

/** A row's prediction, or the log-odds of the class `shown`. */
export function outputOf(predicted: Predicted, row: number, shown: number): number {
  if (predicted.task === "regression") return predicted.prediction[row]!;
  const logs = rowOf(predicted.probabilities, row).map((chance) => Math.log(Math.max(Number.MIN_VALUE, chance)));
  return logOddsIn(logs, logs.length, 0, shown);
}

/** Keeps an output within the rules' bounds. Those of an amount with an exposure depend on the row, and are left out. */
function bounding({ rules, roles, fitted: { width } }: ModelParts, shown: number): (output: number) => number {
  const logit = (chance: number): number => Math.log(chance / (1 - chance));
  const ranges = (roles?.exposure ? [] : rules.filter(isFirmBound)).flatMap(({ min, max, output }) => {
    if (width === 1) return [[min ?? -Infinity, max ?? Infinity]];
    const own = [logit(min ?? 0), logit(max ?? 1)];
    return output === shown ? [own] : width === 2 ? [[-own[1]!, -own[0]!]] : [];
  });
  return (output) => ranges.reduce((kept, [low, high]) => Math.max(low!, Math.min(high!, kept)), output);
}

/** `usual` is `[background rows, width]`: the whole blend's locations there. The values may leave a small gap to the output. */
export function accountOf(
  parts: ModelParts,
  game: Game,
  found: Attribution,
  usual: Float64Array,
  row: number,
  shown: number,
): Pick<Account, "base" | "values"> {
  const [{ width }, bounded] = [found, bounding(parts, shown)];
  const { centre, scale } = parts.fitted.stored.family as unknown as Record<"centre" | "scale", number>;
  const unbounded = (all: Float64Array, at: number): number =>
    width === 1 ? centre + scale * all[at]! : logOddsIn(all, width, at, shown);
  // A class's log-odds fall with each rival's logit, by that rival's mean share among them on the way between the two rows.
  function slopesAt(other: number): number[] {
    if (width === 1) return [scale];
    const data = new Float64Array(STEPS * width).map((_, at) => {
      const [along, output] = [(Math.floor(at / width) + 0.5) / STEPS, at % width];
      return output === shown
        ? OUT
        : along * found.own[row * width + output]! + (1 - along) * found.others[other * width + output]!;
    });
    const shares = softmaxRows({ rows: STEPS, cols: width, data });
    return upTo(width).map((output) => (output === shown ? 1 : -mean(columnOf(shares, output))));
  }
  function weightsAt(other: number): number[] {
    const [own, theirs] = [unbounded(found.own, row), unbounded(found.others, other)];
    const kept = own === theirs ? Number(bounded(own) === own) : (bounded(own) - bounded(theirs)) / (own - theirs);
    return slopesAt(other).map((slope) => kept * slope);
  }
  return {
    base: mean(upTo(game.background.rows).map((other) => bounded(unbounded(usual, other)))),
    values: averaged(game, found, row, weightsAt),
  };
}
