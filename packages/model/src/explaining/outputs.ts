// From the attribution of a predictor's location to that of the output which users see.
import { rowOf } from "@shiftwise/core";
import { columnOf, mean, upTo } from "@shiftwise/core/statistics";
import { softmaxRows } from "@shiftwise/uncertainty";
import type { Predicted } from "../families/family.js";
import type { ModelParts } from "../prediction/parts.js";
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

/** `usual` is `[background rows, width]`: the whole blend's locations there. Doubt and limits may leave a gap to the output. */
export function accountOf(
  parts: ModelParts,
  game: Game,
  found: Attribution,
  usual: Float64Array,
  predicted: Predicted,
  row: number,
  shown: number,
): Account {
  if (predicted.task === "regression") {
    const { centre, scale } = parts.fitted.stored.family as unknown as Record<"centre" | "scale", number>;
    return {
      base: centre + scale * mean(usual),
      values: averaged(game, found, row, () => [scale]),
      output: predicted.prediction[row]!,
    };
  }
  const { classes, probabilities } = predicted;
  const width = classes.length;
  const rivals = (all: Float64Array, at: number): Float64Array =>
    all.slice(at * width, (at + 1) * width).fill(-Infinity, shown, shown + 1);
  // A class's log-odds fall with each rival's logit, by that rival's mean share among them on the way between the two rows.
  function weightsAt(other: number): number[] {
    const data = new Float64Array(STEPS * width).map((_, at) => {
      const [along, output] = [(Math.floor(at / width) + 0.5) / STEPS, at % width];
      return output === shown
        ? OUT
        : along * found.own[row * width + output]! + (1 - along) * found.others[other * width + output]!;
    });
    const shares = softmaxRows({ rows: STEPS, cols: width, data });
    return upTo(width).map((output) => (output === shown ? 1 : -mean(columnOf(shares, output))));
  }
  const logs = rowOf(probabilities, row).map((chance) => Math.log(Math.max(Number.MIN_VALUE, chance)));
  return {
    base: mean(
      upTo(game.background.rows).map((other) => usual[other * width + shown]! - logOfSum(rivals(usual, other))),
    ),
    values: averaged(game, found, row, weightsAt),
    output: logs[shown]! - logOfSum(rivals(logs, 0)),
    class: classes[shown]!,
  };
}
