import { axisOf, dateOf, SIDES } from "../chart.js";
import { bulkRange, histogram, presentValues, roundBins } from "../histogram.js";
import { SHOWN } from "../limits.js";
import { card, cards, type Content, leftOut, legend, type Markup } from "../markup.js";
import { numberText } from "../numbers.js";
import type { ComparedColumn, Shares } from "../results.js";
import { overlaidBins, pairedBars } from "./overlays.js";

const BINS = { least: 8, most: 30 };

export function columnCharts({ columns }: { readonly columns: readonly ComparedColumn[] }): Content {
  const shown = columns.slice(0, SHOWN.columns).map(columnCard);
  return (
    shown.length > 0 && [
      legend("Share of the source's rows", "Share of the target's"),
      cards(shown),
      leftOut(columns.length, SHOWN.columns),
    ]
  );
}

export function classChart({ shares }: { readonly shares: readonly Shares[] }): Content {
  const known = shares.filter(({ source, target }) => Number.isFinite(source + target));
  return (
    known.length > 0 && [legend("Source", "Target, estimated"), cards(pairedBars("Class shares", commonest(known)))]
  );
}

function columnCard(column: ComparedColumn): Markup {
  const { name, note, type = "number", categories = [] } = column;
  const description = `${name} in the source and in the target`;
  if (type === "text") return card(name, undefined, [note]);
  const [source, target] = [presentValues(column.source), presentValues(column.target)];
  const distinct = new Set<number>();
  for (const values of [source, target])
    for (const value of values) if (distinct.size <= SHOWN.categories) distinct.add(value);
  if (distinct.size === 0) return card(name, undefined, [note]);

  if (type === "category" || distinct.size <= (type === "date" ? 0 : SHOWN.categories)) {
    const nameOf = (value: number): string => (type === "category" && categories[value]) || numberText(value);
    return card(name, pairedBars(description, commonest(sharesOf(column, nameOf))), [note]);
  }

  const [low, high] = bulkRange([source, target]);
  const about = Math.min(BINS.most, Math.max(BINS.least, 1.5 * Math.sqrt(Math.min(source.length, target.length))));
  const isWhole = [source, target].every((values) => values.every(Number.isInteger));
  const { range, count } = roundBins([low, high], isWhole ? Math.min(about, high - low || 1) : about);
  const bins = { source: histogram(source, range, count), target: histogram(target, range, count) };
  const hasOutliers = [source, target].some((values) => values[0]! < range[0] || values.at(-1)! > range[1]);
  const drawn = overlaidBins(description, bins, axisOf(type === "date"), type === "date" ? dateOf : undefined);
  return card(name, drawn, [note, hasOutliers ? "The end bars also hold the outliers beyond them." : undefined]);
}

/** In the values' order, with missing cells last. */
function sharesOf(column: ComparedColumn, nameOf: (value: number) => string): Shares[] {
  const shares = new Map<number, { source: number; target: number }>();
  for (const side of SIDES)
    for (const value of Float64Array.from(column[side], (cell) => (Number.isFinite(cell) ? cell! : Infinity))) {
      if (!shares.has(value)) shares.set(value, { source: 0, target: 0 });
      shares.get(value)![side] += 1 / column[side].length;
    }
  return [...shares]
    .sort(([first], [second]) => first - second)
    .map(([value, both]) => ({ name: value === Infinity ? "(missing)" : nameOf(value), ...both }));
}

/** Too many categories are cut down to those that are commonest in either table, and the rest as one. */
function commonest(shares: readonly Shares[]): readonly Shares[] {
  if (shares.length <= SHOWN.categories + 1) return shares;
  const size = ({ source, target }: Shares): number => Math.max(source, target);
  const rest = shares.toSorted((first, second) => size(second) - size(first));
  const kept = rest.splice(0, SHOWN.categories);
  const [source, target] = SIDES.map((side) => rest.reduce((sum, each) => sum + each[side], 0));
  return [...kept, { name: `(${rest.length} others)`, source: source!, target: target! }];
}
