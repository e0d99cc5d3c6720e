import { isSparse, ShiftwiseError } from "@shiftwise/core";
import type { Arrays } from "../records.js";
import type { Reading } from "./ledger.js";
import type { Problem } from "./problem.js";

const LARGE_INPUT = 1e3;

/** Throws if any step since the last check had a loss that was not finite. `step` is the last of them. */
export function checkLosses(problem: Problem, { finiteSteps, steps, loss }: Reading, step: number): void {
  const fewest = Math.min(...finiteSteps);
  if (fewest === steps && Number.isFinite(loss)) return;
  const failedAt = step - steps + Math.min(fewest + 1, steps);
  // Once the weights are NaN everything is, so a term is to blame only if it failed before the rest.
  const culprit = problem.terms.find((_, at) => finiteSteps[at + 2] === fewest && fewest < finiteSteps[1]!);
  const alone = culprit && fewest < finiteSteps[0]!;
  throw diverged(problem, `the loss was not finite at step ${failedAt}`, alone ? culprit.name : undefined);
}

/** Throws if training ended on weights that are not finite, or on a negative log-likelihood far above the first. */
export function checkOutcome(problem: Problem, arrays: readonly Arrays[], first: number, last: number): void {
  const values = arrays.flatMap((named) => Object.values(named));
  if (!values.every(({ data }) => data.every(Number.isFinite))) throw diverged(problem, "some weights are not finite");
  if (last > first + 10 * (1 + Math.abs(first)))
    throw diverged(problem, `the loss rose from ${first.toPrecision(3)} to ${last.toPrecision(3)}`);
}

function diverged(problem: Problem, symptom: string, term?: string): ShiftwiseError {
  return new ShiftwiseError("DIVERGED", `Training diverged: ${symptom}. ${likelyCause(problem, term)}`);
}

function likelyCause({ streams, architecture, optimiser, terms }: Problem, term?: string): string {
  for (const [name, { x }] of Object.entries(streams)) {
    if (isSparse(x)) continue;
    const at = x.data.findIndex((value) => Math.abs(value) > LARGE_INPUT);
    if (at >= 0) {
      const { column } = architecture.inputs.features[at % x.cols]!;
      const value = x.data[at]!.toPrecision(3);
      return `The likely cause is large inputs: column "${column}" of ${name}.x reaches ${value}. Standardise it.`;
    }
  }
  if (term) return `The term "${term}" failed first. Look in it for a division by 0, or a log or root of 0 or less.`;
  const peak = Math.max(...Array.from({ length: 101 }, (_, percent) => optimiser.learningRate(percent / 100)));
  const names = terms.map(({ name }) => `"${name}"`).join(", ");
  return (
    `The likely cause is the learning rate, which reaches ${peak.toPrecision(2)}. Try a tenth of it.` +
    (names && ` If that does not help, check that ${names} has a finite slope everywhere, or weaken it.`)
  );
}
