import { createKey, randomStream } from "@shiftwise/core";
import { categorical, fit, type FitOptions, gaussian, mlp, type Task } from "@shiftwise/nn";
import { coral, dann, mmd, tat, tlda, wdgrl } from "../src/adapt/index.js";

export const TERMS = { dann, wdgrl, tat, tlda, coral, mmd };

/** Six standard normal columns, of which four make the label. All six are then moved by `offset`. */
export function table(task: Task, count: number, offset: number, seed: number) {
  const random = randomStream(createKey(seed));
  const cells = Array.from({ length: count }, () => Array.from({ length: 6 }, () => random.normal()));
  const amounts = cells.map(
    ([a, b, c, d]) => 1.5 * a! - b! + c! + 0.5 * d! + 0.5 * Math.sin(2 * b!) + 0.3 * random.normal(),
  );
  return {
    x: cells.map((row) => row.map((cell) => cell + offset)),
    y: task === "regression" ? amounts : amounts.map((amount) => Number(amount > 0)),
  };
}

export const likelihoodOf = (task: Task) =>
  (task === "regression" ? gaussian() : categorical()) as FitOptions["likelihood"];

/** The share of wrong classes, or the RMSE, on new rows of a target with this offset. */
export async function targetError(task: Task, offset: number, options: Partial<FitOptions>) {
  const data = { source: table(task, 300, 0, 1), target: { x: table(task, 300, offset, 2).x } };
  const model = await fit(data, { network: mlp([50, 50]), likelihood: likelihoodOf(task), steps: 1000, ...options });
  const { x, y } = table(task, 1000, offset, 3);
  const { mean, classes } = (await model.predict(x, { draws: 8 })) as { mean?: Float64Array; classes?: Int32Array };
  const squares = y.reduce((sum, label, row) => sum + (label - (mean ?? classes)![row]!) ** 2, 0) / y.length;
  return mean ? Math.sqrt(squares) : squares;
}
