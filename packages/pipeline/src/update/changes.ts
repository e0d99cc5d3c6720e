// What the labels changed, in words.
import type { Feature, Matrix } from "@shiftwise/core";
import { columnOf, mean, upTo } from "@shiftwise/core/statistics";
import { type Fitted, summarise } from "@shiftwise/model/parts";
import { figure, percent } from "../wording/words.js";
import type { Corrected } from "./correct.js";

/** Smaller changes go unsaid. `level` is in standard deviations of the label, or in chances, and `effect` in large changes. */
const NOTABLE = { level: 0.02, gain: 0.05, effect: 0.12, listed: 3 };
/** An effect's change is called a rise or a fall if it correlates with the column this well. */
const STRAIGHT = 0.7;

interface Change {
  readonly before: Fitted;
  readonly after: Fitted;
  readonly corrected?: Corrected;
  /** Typical rows of the target. */
  readonly x: Matrix;
  /** If not, those are the labelled rows. */
  readonly hasTarget: boolean;
  readonly features: readonly Feature[];
  readonly classes: readonly string[];
}

function ofLevel({ before, after, x, classes }: Change): string[] {
  const [old, now] = [before, after].map((fitted) => {
    const { means } = summarise(fitted, x);
    return upTo(means.cols).map((output) => mean(columnOf(means, output)));
  }) as [number[], number[]];
  const moveOf = (output: number): number => Math.abs(now[output]! - old[output]!) / before.family.scale;
  return upTo(old.length)
    .filter((output) => moveOf(output) > NOTABLE.level && (old.length !== 2 || output === 1))
    .sort((first, second) => moveOf(second) - moveOf(first))
    .slice(0, NOTABLE.listed)
    .map((output) => {
      const [what, show] =
        classes.length > 0 ? [`the share of "${classes[output]}"`, percent] : ["the mean prediction", figure];
      return `${what} ${now[output]! > old[output]! ? "rose" : "fell"} from ${show(old[output]!)} to ${show(now[output]!)}`;
    });
}

function ofEffects({ features, classes }: Change, { gain, effects }: Corrected): string[] {
  const outcome = classes.length === 2 ? `the chance of "${classes[1]}"` : "the prediction";
  const changed = [...effects]
    .filter(([, { size }]) => size > NOTABLE.effect)
    .sort(([, first], [, second]) => second.size - first.size)
    .map(([feature, { slope }]) => {
      const { column, role, category } = features[feature]!;
      if (classes.length > 2 || Math.abs(slope) < STRAIGHT || role === "effect")
        return `the effect of "${column}" changed`;
      const cause =
        role === "value"
          ? `a higher "${column}"`
          : `"${column}" being ${role === "missing" ? "blank" : `"${category}"`}`;
      return `${cause} now adds ${slope > 0 ? "more" : "less"} to ${outcome}`;
    });
  return [
    ...(Math.abs(gain - 1) > NOTABLE.gain ? [`the old effects hold at ${percent(gain)} of their size`] : []),
    ...[...new Set(changed)].slice(0, NOTABLE.listed),
  ];
}

export function describeChange(change: Change): string {
  const parts = [...ofLevel(change), ...(change.corrected ? ofEffects(change, change.corrected) : [])];
  return parts.length > 0
    ? `${change.hasTarget ? "At the target" : "On those rows"}, ${parts.join("; ")}.`
    : "They show no clear change in the level or in any one effect.";
}
