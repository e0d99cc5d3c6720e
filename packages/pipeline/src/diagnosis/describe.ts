import type { Samples } from "@shiftwise/shift";
import { percent } from "./advice.js";
import type { ClassShift } from "./class-shift.js";
import { quoted } from "./columns.js";
import type { Diagnosis } from "./diagnose.js";
import type { ColumnShift, Findings } from "./findings.js";

const COLUMNS_LISTED = 12;
const DAY_MS = 86_400_000;
/** A smaller change in the share of missing cells is not worth a mention. */
const NOTABLE_SHARE = 0.02;

const fromTo = ({ source, target }: Samples<number>): string => `from ${percent(source)} to ${percent(target)}`;

/** How a column changed, in a few words. */
export function describeColumn(column: ColumnShift): string {
  const { type, size, missing, quartiles, mostChanged, newCategories, newShare } = column;
  const gapChange = Math.abs(missing.target - missing.source);
  const changes: string[] = [];
  if (gapChange >= Math.min(NOTABLE_SHARE, size / 2) && gapChange > 0)
    changes.push(`missing cells went ${fromTo(missing)}`);
  if (newCategories.length > 0)
    changes.push(`new categories (${quoted(newCategories)}) in ${percent(newShare)} of the target's rows`);
  // Where gaps or new categories account for the change, the other values did not move.
  if (changes.length > 0 && Math.max(gapChange, newShare) > 0.8 * size) return changes.join("; ");
  if (mostChanged) changes.push(`"${mostChanged.category}" went ${fromTo(mostChanged)}`);
  else if (quartiles?.source && quartiles.target) changes.push(describeSpread(quartiles as Samples<Quartiles>, type));
  else if (type === "text") changes.push("its values seldom repeat, and sort differently in the two tables");
  return changes.join("; ");
}

type Quartiles = readonly [number, number, number];

function describeSpread({ source, target }: Samples<Quartiles>, type: ColumnShift["type"]): string {
  const show = (value: number): string =>
    type === "date" ? new Date(value * DAY_MS).toISOString().slice(0, 10) : String(Number(value.toPrecision(4)));
  const [before, after] = [source, target].map(([low, , high]) => `${show(low)} to ${show(high)}`);
  if (before === after) return `its middle half still runs from ${before}, so the change is in its rarer values`;
  return `its middle half ran from ${before}, and now from ${after}`;
}

function describeFindings(findings: Findings, sourceRows: number): string[] {
  const { shifted, columns, relation, overlap, uncoveredShare, effectiveSampleShare, effectiveSampleSize } = findings;
  if (!shifted) return ["No difference beyond chance was found, and the source covers the target well."];
  const moved = columns.filter((column) => column.shifted);
  const lines = ["The tables differ by more than chance."];
  if (moved.length > 0) lines.push(`${moved.length} of ${columns.length} columns moved, most first:`);
  else if (!relation) lines.push("No one column stands out: the difference lies in several together.");
  for (const column of moved.slice(0, COLUMNS_LISTED))
    lines.push(`  ${column.name} (by ${percent(column.size)}): ${describeColumn(column)}`);
  if (moved.length > COLUMNS_LISTED) lines.push(`  and ${quoted(moved.slice(COLUMNS_LISTED).map(({ name }) => name))}`);
  if (relation)
    lines.push(
      `${relation.columns.map((name) => `"${name}"`).join(" and ")} go together differently: their correlation went from ` +
        `${relation.source.toFixed(2)} to ${relation.target.toFixed(2)}.`,
    );
  return [
    ...lines,
    `Overlap: ${overlap}. The source has rows like ${percent(1 - uncoveredShare)} of the target's.`,
    `Weighted to resemble the target, its ${sourceRows} rows are worth ${Math.round(effectiveSampleSize)} (${percent(effectiveSampleShare)}).`,
  ];
}

function describeClasses({ shares, identified, changed, explains }: ClassShift, shifted: boolean): string[] {
  if (!identified) return ["The columns say too little about the classes to estimate their shares in the target."];
  const verdict = explains
    ? "Changed class shares alone explain the shift."
    : shifted
      ? `Changed class shares alone do not explain the shift${changed ? ", so these estimates may be far off" : ""}.`
      : "There is no shift for changed class shares to explain.";
  return [
    `${verdict} The shares in the source, and as estimated in the target:`,
    ...shares.slice(0, COLUMNS_LISTED).map((share) => `  ${share.class}: ${fromTo(share)}`),
    ...(shares.length > COLUMNS_LISTED ? [`  and ${shares.length - COLUMNS_LISTED} more`] : []),
  ];
}

/** A diagnosis in words that need no statistics, as paragraphs of lines. */
export function describeDiagnosis(diagnosis: Omit<Diagnosis, "weights">): string[][] {
  const { rows, columns, withoutSeparating, classShift, advice } = diagnosis;
  const separating = quoted(columns.flatMap(({ name, separates }) => (separates ? [name] : [])));
  // A rare new category is no shift, but a model will still meet it.
  const novel = columns.filter(({ shifted, newCategories }) => !shifted && newCategories.length > 0);
  return [
    describeFindings(diagnosis, rows.source),
    withoutSeparating ? [`Without ${separating}:`, ...describeFindings(withoutSeparating, rows.source)] : [],
    novel.slice(0, COLUMNS_LISTED).map(({ name, newCategories, newShare }) => {
      return `"${name}" has new categories (${quoted(newCategories)}) in ${percent(newShare)} of the target's rows.`;
    }),
    classShift ? describeClasses(classShift, (withoutSeparating ?? diagnosis).shifted) : [],
    ["What to do next:", ...advice.map((step) => `  - ${step}`)],
  ].filter((paragraph) => paragraph.length > 0);
}
