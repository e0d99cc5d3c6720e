import { InputError, type Matrix, rowOf, type Warning } from "@shiftwise/core";
import { upTo } from "@shiftwise/core/statistics";
import type { LabelEncoder } from "@shiftwise/table";

/** For each true class, the cost of each decision. What is not said costs 0. A decision need not be a class. */
export type Costs = Readonly<Record<string, Readonly<Record<string, number>>>>;

export interface CostTable {
  readonly decisions: readonly string[];
  /** `[decisions][classes]`. */
  readonly costs: readonly (readonly number[])[];
  readonly warnings: readonly Warning[];
}

const isMap = (value: unknown): value is object => typeof value === "object" && value !== null && !Array.isArray(value);

/** The decisions are those that are named and, if one of them is a class, all the other classes too. */
export function readCosts(given: Costs, labels: LabelEncoder): CostTable {
  const { classes, column } = labels;
  const bad = (problem: string): InputError => new InputError("BAD_COSTS", `The costs ${problem}.`);
  const form = "Give { TRUE_CLASS: { DECISION: cost } }, such as { bad: { good: 10 }, good: { bad: 1 } }";
  if (classes.length === 0) throw bad(`are for classes, but "${column}" is an amount. Leave them out`);
  if (!isMap(given)) throw bad(`are not a map of classes. ${form}`);
  const byDecision = new Map<string, (number | undefined)[]>();
  for (const [name, own] of Object.entries(given)) {
    const truth = labels.classIndex(name);
    if (truth === undefined)
      throw bad(`name the class "${name}", which "${column}" lacks. Use ${classes.slice(0, 20).join(", ")}`);
    if (!isMap(own ?? {})) throw bad(`of "${name}" are not a map of decisions. ${form}`);
    for (const [written, cost] of Object.entries(own ?? {})) {
      if (!Number.isFinite(cost))
        throw bad(`give ${JSON.stringify(cost)} for "${written}" under "${name}". Give a number`);
      const same = [...byDecision.keys()].find((each) => each.toLowerCase() === written.trim().toLowerCase());
      const decision = classes[labels.classIndex(written) ?? -1] ?? same ?? written.trim();
      const costs = byDecision.get(decision) ?? byDecision.set(decision, []).get(decision)!;
      if (costs[truth] !== undefined) throw bad(`give "${decision}" twice under "${classes[truth]}". Keep one`);
      costs[truth] = cost;
    }
  }
  const named = [...byDecision.keys()];
  const decisions = [...new Set([...(named.some((name) => classes.includes(name)) ? classes : []), ...named])];
  if (decisions.length < 2) throw bad(`leave nothing to decide. ${form}`);
  const costs = decisions.map((name) => classes.map((_, truth) => byDecision.get(name)?.[truth] ?? 0));
  const best = costs.findIndex((own) => costs.every((other) => own.every((cost, truth) => cost <= other[truth]!)));
  const message = `Deciding "${decisions[best]}" never costs more than anything else, whatever the class. A cost that is not given is 0, so give its costs too.`;
  return { decisions, costs, warnings: best < 0 ? [] : [{ code: "TRIVIAL_COSTS", message }] };
}

/** For each row, the place of the decision with the least expected cost. A tie goes to the earlier one. */
export function decide({ costs }: CostTable, chances: Matrix): number[] {
  return upTo(chances.rows).map((row) => {
    const own = rowOf(chances, row);
    const expected = costs.map((each) => each.reduce((sum, cost, truth) => sum + cost * own[truth]!, 0));
    return expected.indexOf(Math.min(...expected));
  });
}
