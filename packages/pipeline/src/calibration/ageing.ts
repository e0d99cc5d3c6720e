// The doubt that time adds, from how the errors grew in the forward folds.
import { rowOf } from "@shiftwise/core";
import { groupRows, joined, mean } from "@shiftwise/core/statistics";
import { type Ageing, varianceAt } from "@shiftwise/model/parts";
import type { Fold } from "../data/folds.js";
import type { Problem } from "../methods/problem.js";
import { bestNoiseScale } from "../scoring/noise.js";
import { effectiveRows, lossOf, pickOutcome, pool } from "../scoring/outcomes.js";
import type { Plan } from "../selection/plan.js";
import { judgesForward } from "../selection/validation.js";
import { errorsOf } from "../tasks/amounts.js";
import { classesTask, probabilitiesOf } from "../tasks/classes.js";
import type { Outcome } from "../tasks/task.js";
import { agesIn, stretchesIn } from "../selection/forward-folds.js";
import { covered, spreadsOf, stretchOn } from "./drift.js";
import { LEAST_CALIBRATION_ROWS, NOMINAL } from "./evidence.js";

/** The shares of the variance that may grow with the age. The rest is there from the first moment. */
const GROWING = [0.5, 0.1, 0.3, 0.7, 0.9];
/** The odds that a model of classes no longer holds, at the folds' mean age. */
const ODDS = [0.02, 0.05, 0.1, 0.2, 0.4, 0.8, 1.6];
/** The nats by which held-out classes must be likelier with it. */
const LEAST_NATS = 2;
const STRETCHES = 6;

/** Its variance is `size` at the mean age. */
const ageingOf = (size: number, growing: number, ages: Float64Array): Ageing => ({
  first: size * (1 - growing),
  rate: (size * growing) / mean(ages),
});

const agesOf = ({ tables }: Problem, { folds }: Plan): Float64Array =>
  joined(folds.forward.map((fold) => agesIn(fold, tables.time!)));

function leastBy<Item>(items: readonly Item[], lossAt: (item: Item) => number): Item {
  const losses = items.map(lossAt);
  return items[losses.indexOf(Math.min(...losses))]!;
}

/** The plan with the outcome of each fold that held out later rows changed, given each row's variance. */
export function aged(
  problem: Problem,
  plan: Plan,
  ageing: Ageing | undefined,
  change: (outcome: Outcome, variances: Float64Array) => Outcome,
): Plan {
  const on = (folds: readonly Fold[]) => (outcome: Outcome, at: number) =>
    folds[at]!.origin
      ? change(
          outcome,
          agesIn(folds[at]!, problem.tables.time!).map((age) => varianceAt(ageing, age)),
        )
      : outcome;
  return ageing
    ? { ...plan, shifted: plan.shifted.map(on(plan.folds.shifted)), forward: plan.forward.map(on(plan.folds.forward)) }
    : plan;
}

/** If the model is for times to come: the forward fold that starts first, in a few stretches of time. The target may be like any. */
export function laterStretches({ tables }: Problem, { folds, forward }: Plan): Outcome[] {
  if (!judgesForward(folds)) return [];
  return groupRows(stretchesIn(folds.forward.at(-1)!, tables.time!, STRETCHES))
    .filter(({ length }) => length >= LEAST_CALIBRATION_ROWS)
    .map((rows) => pickOutcome(forward.at(-1)!, rows));
}

export const withVariances = (outcome: Outcome, variances: Float64Array): Outcome => ({
  ...outcome,
  epistemic: outcome.epistemic.map((sd, row) => Math.sqrt(sd ** 2 + variances[row]!)),
});

/** The size under which later rows are covered, in the shape with the best interval score. Outcomes are on the own scale. */
export function ageingOfAmounts(problem: Problem, plan: Plan): Ageing | undefined {
  if (plan.forward.length === 0) return problem.start?.calibration.ageing;
  const [familiar, later, ages] = [pool(plan.random), pool(plan.forward), agesOf(problem, plan)];
  const noiseScale = bestNoiseScale(familiar);
  const [errors, spreads] = [errorsOf(later), spreadsOf(later, noiseScale * stretchOn(familiar, noiseScale))];
  const lacking = errors.map((error, row) => (error / NOMINAL.halfWidth) ** 2 - spreads[row]! ** 2);
  // A few more misses than the aim are chance, and would be carried far past the folds. The folds share their rows.
  const rows = Math.max(...plan.forward.map(effectiveRows));
  const coverage = NOMINAL.coverage - Math.sqrt((NOMINAL.coverage * (1 - NOMINAL.coverage)) / rows);
  const tried = GROWING.map((growing) => {
    const shape = ageingOf(1, growing, ages);
    const size = covered(
      lacking.map((each, row) => each / varianceAt(shape, ages[row])),
      later,
      coverage,
    );
    return ageingOf(Math.max(0, size), growing, ages);
  });
  const best = leastBy(tried, (ageing) => {
    const ends = spreads.map((sd, row) => NOMINAL.halfWidth * Math.sqrt(sd ** 2 + varianceAt(ageing, ages[row])));
    return mean(
      ends.map((end, row) => end + Math.max(0, errors[row]! - end) / (1 - NOMINAL.coverage)),
      later.weights,
    );
  });
  return best.rate > 0 ? best : undefined;
}

/** The chances mixed with the base rates, at these odds. */
export function towardRates(outcome: Outcome, odds: Float64Array, rates: readonly number[]): Outcome {
  const chances = probabilitiesOf(outcome);
  odds.forEach((own, row) =>
    rowOf(chances, row).set(rowOf(chances, row).map((chance, at) => (chance + own * rates[at]!) / (1 + own))),
  );
  return { ...outcome, scores: classesTask.toScores(chances) };
}

/** The odds under which later rows are likeliest. A rule along the time could not hold beside them. */
export function ageingOfClasses(problem: Problem, plan: Plan, rates: readonly number[]): Ageing | undefined {
  if (plan.forward.length === 0) return problem.start?.calibration.ageing;
  if (problem.tables.time!.isRuled) return undefined;
  const [later, ages] = [pool(plan.forward), agesOf(problem, plan)];
  const lossUnder = (ageing: Ageing): number =>
    lossOf([
      towardRates(
        later,
        ages.map((age) => varianceAt(ageing, age)),
        rates,
      ),
    ]);
  const odds = leastBy(ODDS, (size) => lossUnder(ageingOf(size, GROWING[0]!, ages)));
  const best = leastBy(
    GROWING.map((growing) => ageingOf(odds, growing, ages)),
    lossUnder,
  );
  return effectiveRows(later) * (lossOf([later]) - lossUnder(best)) > LEAST_NATS ? best : undefined;
}
