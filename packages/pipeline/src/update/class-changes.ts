import { type Matrix, rowOf } from "@shiftwise/core";
import { columnOf, mean, upTo } from "@shiftwise/core/statistics";
import { type CalibratedFit, type Fitted, summarise } from "@shiftwise/model/parts";
import { softmaxRows } from "@shiftwise/uncertainty";
import type { Outcome } from "../tasks/task.js";
import { type ByOutput, type ChangeScale, TINY, withSteps } from "./readings.js";

/** In log-odds: a large change, the longest step towards a label, and the lowest score that counts in a centre. */
const ODDS = { unit: 1.2, step: 5, floor: -12 };

/** Changes are added to the log-odds. */
export function classChanges({ fitted }: CalibratedFit): ChangeScale {
  const { width } = fitted;
  const outputs = width === 2 ? [1] : upTo(width);
  const { unit, step, floor } = ODDS;
  const logsOf = (some: Fitted, x: Matrix): Outcome["scores"] => {
    const { means } = summarise(some, x);
    return { ...means, data: means.data.map((chance) => Math.log(chance + TINY)) };
  };
  function added(logs: Outcome["scores"], changes: ByOutput): Outcome["scores"] {
    const data = logs.data.slice();
    outputs.forEach((output, at) => changes[at]!.forEach((change, row) => (data[row * width + output]! += change)));
    return { ...logs, data };
  }
  return {
    ...{ outputs: outputs.length, isFactor: false, hasNoise: false, unit, expected: 0, toLocation: 1, toDrift: 0 },
    scoresOf(some, x) {
      const logs = logsOf(some, x);
      const typical = new Float64Array(x.rows).map((_, row) =>
        width === 2 ? rowOf(logs, row)[0]! : mean(rowOf(logs, row), rowOf(logs, row).map(Math.exp)),
      );
      return outputs.map((output) => columnOf(logs, output).map((log, row) => log - typical[row]!));
    },
    centreOf: (scores) => mean(scores.map((score) => Math.max(floor, Math.min(-floor, score)))),
    observe({ scores: logs, y }) {
      return {
        guess: 0,
        near(changes) {
          const chances = softmaxRows(added(logs, changes));
          return outputs.map((output, at) => {
            const own = columnOf(chances, output);
            const variances = own.map((chance) => 1 / Math.max(1e-4, chance * (1 - chance)));
            const errors = own.map((chance, row) => (Number(y[row] === output) - chance) * variances[row]!);
            return withSteps(changes[at]!, errors, variances, (error) => Math.max(-step, Math.min(step, error)));
          });
        },
      };
    },
    changed: (outcome, changes) => ({ ...outcome, scores: added(outcome.scores, changes) }),
  };
}
