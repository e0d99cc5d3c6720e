// What the rules about slopes share: moving rows along a column, and the slope that the prediction then has.
import { type Feature, type Matrix, randomStream, rowOf } from "@shiftwise/core";
import type { Checked, Response } from "./kind.js";
import type { BoundRule } from "./rule.js";

/** In standard deviations of the column. A shorter step would only measure float32 rounding. */
const STEP = { least: 0.02, most: 1 };

/** The feature of a column's value, or those of its categories in the rule's order. */
export const ruledFeatures = ({ columns: [name], order }: BoundRule, features: readonly Feature[]): number[] =>
  (order ?? [undefined]).map((value) =>
    features.findIndex(
      ({ column, role, category }) => column === name && (order ? category === value : role === "value"),
    ),
  );

/** `[rows]`: the slope from each row's value to a random step `sign` from it, or from one category to the next. */
export function slopesAlong(
  rule: BoundRule,
  response: Response,
  { x, features, key }: Checked,
  sign = 1,
): Float64Array {
  const random = randomStream(key);
  const own = ruledFeatures(rule, features);
  const [from, to] = [x, x].map(({ data }) => ({ ...x, data: data.slice() })) as [Matrix, Matrix];
  const steps = new Float64Array(x.rows).map((_, row) => {
    if (!rule.order) {
      // Squared, so that most steps are short: a long one can pass over a dip.
      const step = sign * (STEP.least + (STEP.most - STEP.least) * random.uniform() ** 2);
      rowOf(to, row)[own[0]!]! += step;
      return step;
    }
    const place = random.integer(own.length - 1);
    features.forEach(({ column }, at) => {
      if (column === rule.columns[0])
        [rowOf(from, row)[at], rowOf(to, row)[at]] = [Number(at === own[place]), Number(at === own[place + 1])];
    });
    return 1;
  });
  const before = response.along(from, rule.output);
  return response.along(to, rule.output).map((after, row) => (after - before[row]!) / steps[row]!);
}
