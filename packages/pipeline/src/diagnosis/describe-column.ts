import type { Samples } from "@shiftwise/shift";
import { figure, percent, quoted } from "../wording/words.js";
import type { ColumnShift } from "./findings.js";

const DAY_MS = 86_400_000;
/** A smaller share of the rows is not worth a mention. */
const NOTABLE_SHARE = 0.02;

export const fromTo = ({ source, target }: Samples<number>): string => `from ${percent(source)} to ${percent(target)}`;

export const describeNew = ({ newCategories, newCount, newShare }: ColumnShift): string =>
  `new categories (${quoted(newCategories, newCount)}) in ${percent(newShare)} of the target's rows`;

/** How a column changed, in a few words. `write` spells a number to so many digits. */
export function describeColumn(column: ColumnShift, write: typeof figure = figure): string {
  const { type, size, missing, quartiles, mostChanged, newCount, newShare, outside } = column;
  const gapChange = Math.abs(missing.target - missing.source);
  const changes: string[] = [];
  if (gapChange >= Math.min(NOTABLE_SHARE, size / 2) && gapChange > 0)
    changes.push(`missing cells went ${fromTo(missing)}`);
  if (newCount > 0) changes.push(describeNew(column));
  const spread = quartiles?.source && quartiles.target ? (quartiles as Samples<Quartiles>) : undefined;
  const show = formatFor(type, write, spread);
  // Where gaps or new categories account for the change, the other values did not move.
  if (changes.length === 0 || Math.max(gapChange, newShare) <= 0.8 * size) {
    if (mostChanged) changes.push(`"${mostChanged.category}" went ${fromTo(mostChanged)}`);
    else if (spread) changes.push(describeSpread(spread, show));
    else if (type === "text") changes.push("its values seldom repeat, and sort differently in the two tables");
  }
  if (outside && outside.share >= NOTABLE_SHARE)
    changes.push(
      `${percent(outside.share)} of the target's rows lie outside the source's range, as far as ${show(outside.furthest)}`,
    );
  return changes.join("; ");
}

type Quartiles = readonly [number, number, number];
type Format = (value: number) => string;

function describeSpread({ source, target }: Samples<Quartiles>, show: Format): string {
  const [before, after] = [source, target].map(([low, , high]) => `${show(low)} to ${show(high)}`);
  if (source[0] !== target[0] || source[2] !== target[2])
    return `its middle half ran from ${before}, and now from ${after}`;
  return `its middle half still runs from ${before}, so the change is in its other values`;
}

/** Fine enough to show both the width of each middle half and its move. */
function formatFor(type: ColumnShift["type"], write: typeof figure, spread?: Samples<Quartiles>): Format {
  const { source, target } = spread ?? { source: [0, 0, 0], target: [0, 0, 0] };
  const move = Math.max(Math.abs(target[0] - source[0]), Math.abs(target[2] - source[2]));
  const finest = Math.min(...[move, source[2] - source[0], target[2] - target[0]].filter((gap) => gap > 0));
  if (type === "date") {
    const hasTimes = ![...source, ...target].every(Number.isInteger);
    // Where an ISO time stamp ends after its day, minute, second and millisecond.
    const end = !hasTimes || finest >= 3 ? 10 : finest * DAY_MS >= 180_000 ? 16 : finest * DAY_MS >= 3000 ? 19 : 23;
    return (days) => new Date(Math.round(days * DAY_MS)).toISOString().slice(0, end).replace("T", " ");
  }
  return (value) => {
    const digits = Math.floor(Math.log10(Math.abs(value))) - Math.floor(Math.log10(finest)) + 2;
    return write(value, Math.min(17, Math.max(4, digits)));
  };
}
