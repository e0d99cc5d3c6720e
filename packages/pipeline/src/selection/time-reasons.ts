// What `fit` says about time.
import type { Problem } from "../methods/problem.js";
import type { Plan } from "./plan.js";
import { leadShare } from "./recipe.js";
import { percent } from "../wording/words.js";

export function describeTime({ tables: { time }, learners }: Problem, { folds, recipe }: Plan): string[] {
  if (!time) return [];
  const { column, isGiven, horizon, isRuled, reach, weights } = time;
  const taken = isGiven
    ? `"${column}" is the time`
    : `"${column}" is taken as the time, since the target lies beyond its dates`;
  if (folds.forward.length === 0)
    return [
      `${taken}, but too few rows or times are there to predict later ones from earlier ones. Its last level is held, and the doubt cannot grow with time.`,
    ];
  if (horizon === 0)
    return [
      `${taken}. The target lies within the training rows' time, so earlier rows predict later ones only to show how the doubt grows after it.`,
    ];
  const { blend } = recipe;
  const timed = [{ ...recipe, share: leadShare(blend) }, ...blend.partners].reduce(
    (sum, { settings, share }) => sum + (settings.trees || settings.unread !== undefined ? 0 : share),
    0,
  );
  const trend = reach > 0 ? "follow its trend, damped" : "hold its last level, since a trend did not pay";
  return [
    `${taken}. So the model is chosen and calibrated by predicting later rows from earlier ones.`,
    ...(isRuled || learners.every((name) => name === "trees")
      ? []
      : [`The learners that read the time have ${percent(timed)} of the say. They ${trend}.`]),
    ...(weights ? ["Recent rows count for more, since that paid on later rows."] : []),
  ];
}
