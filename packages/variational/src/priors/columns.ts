import { type Feature, InputError } from "@shiftwise/core";

/** Weights know their columns only by position, so a prior on other columns would constrain the wrong inputs. */
export function checkSameColumns(learned: readonly Feature[], given: readonly (Feature | string)[]): void {
  const [before, now] = [learned.map(describe), given.map(describe)];
  if (isUnnamed(before) || isUnnamed(now)) return;
  for (let at = 0; at < Math.max(before.length, now.length); at++) {
    if (before[at] !== now[at])
      throw new InputError(
        "PRIOR_MISMATCH",
        `The prior was learned with ${before[at] ?? "nothing"} as column ${at}, but features has ` +
          `${now[at] ?? "nothing"} there. Give the prior's columns, in the same order, or learn it again on these.`,
      );
  }
}

function describe(feature: Feature | string): string {
  if (typeof feature === "string") return JSON.stringify(feature);
  const name = JSON.stringify(feature.column);
  if (feature.role === "category") return `${name} = ${JSON.stringify(feature.category)}`;
  return feature.role === "missing" ? `${name} (missing flag)` : name;
}

/** Without `features`, `fit` names each column by its position. */
function isUnnamed(described: readonly string[]): boolean {
  return described.every((name, at) => name === describe(String(at)));
}
