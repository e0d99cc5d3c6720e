import { randomStream, rowOf } from "@shiftwise/core";
import { type RuleKind, tally } from "./kind.js";

/** In standard deviations of the column. A shorter step would only measure float32 rounding. */
const STEP = { least: 0.02, most: 1 };

/** `increasing: age` and `decreasing: age`. φ is the forbidden slope over a random step. */
export function monotone<Name extends "increasing" | "decreasing">(name: Name): RuleKind<Record<Name, "columns">> {
  const direction = name === "increasing" ? 1 : -1;
  return {
    keys: { [name]: "columns" } as Record<Name, "columns">,
    takesClass: true,
    about: "slopes",
    direction,
    parse: (entry) => (entry[name] as readonly string[]).map((column) => ({ columns: [column], class: entry.class })),
    describe: ({ columns }) => `${name}: ${columns[0]}`,
    loss: ({ columns, output }, losses, { margin }) => ({ loss: losses[name](columns[0]!, { output, margin }) }),
    check({ columns, output }, response, { x, features, key }) {
      const random = randomStream(key);
      // Squared, so that most steps are short: a long one can pass over a dip.
      const steps = new Float64Array(x.rows).map(() => STEP.least + (STEP.most - STEP.least) * random.uniform() ** 2);
      const raised = { ...x, data: x.data.slice() };
      features.forEach(({ column, role }, at) => {
        if (column === columns[0] && role === "value") steps.forEach((step, row) => (rowOf(raised, row)[at]! += step));
      });
      const [before, after] = [response.along(x, output), response.along(raised, output)];
      return tally(steps.map((step, row) => Math.max(0, (direction * (before[row]! - after[row]!)) / step)));
    },
  };
}
