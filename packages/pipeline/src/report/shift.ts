import { readSharedColumn, type Table } from "@shiftwise/datasets";
import { type ComparedColumn, type Report, SHOWN } from "@shiftwise/report";
import type { Samples } from "@shiftwise/shift";
import { describeColumn } from "../diagnosis/describe-column.js";
import { describeRelation, describeShare, verdictOn } from "../diagnosis/describe.js";
import type { FitReport } from "../stages/fit-report.js";
import { counted, percent, quoted } from "../wording/words.js";
import { amount } from "./numbers.js";

export type Shift = NonNullable<FitReport["shift"]>;
export type Figure = NonNullable<Report["verdict"]["figures"]>[number];

/** Where nothing moved, this many columns show what "alike" looks like. */
const UNMOVED_SHOWN = 3;

/** A column of the tables, typed as the diagnosis types it, with yes and no as categories. */
export function readColumn({ source, target }: { source: Table; target?: Table }, name: string): ReadColumn {
  const { type, categories, values } = readSharedColumn(target ? [source, target] : [source], name);
  const sides = { source: values[0]!, target: values[1] ?? new Float64Array() };
  if (type === "boolean") return { name, type: "category", categories: ["no", "yes"], ...sides };
  return { name, type, categories, ...sides };
}

export type ReadColumn = Required<Pick<ComparedColumn, "name" | "type" | "categories">> & Samples<Float64Array>;

export function shiftFigures({ columns, uncoveredShare, overlap, effectiveSampleSize, rows }: Shift): Figure[] {
  const moved = columns.filter(({ shifted }) => shifted).length;
  return [
    { name: "Target rows covered", value: percent(1 - uncoveredShare), note: `Overlap with the source: ${overlap}` },
    { name: "Columns that moved", value: `${moved} of ${columns.length}`, note: "By more than chance" },
    {
      name: "The source is worth",
      value: counted(Math.round(effectiveSampleSize), "row"),
      note: `Of ${rows.source}, once weighted to the target`,
    },
  ];
}

export function shiftSections(shift: Shift, tables: Samples<Table>): Pick<Report, "shift" | "classes"> {
  const { columns, relation, classShift, shifted } = shift;
  const moved = columns.filter((column) => column.shifted);
  const shown = moved.length > 0 ? moved.slice(0, SHOWN.columns) : columns.slice(0, UNMOVED_SHOWN);
  const others = moved.slice(shown.length).map(({ name }) => name);
  const notes = [
    moved.length > 0
      ? "Most shifted first. A move of 30% means that about 30% of the rows would have to change to make the column alike in both tables."
      : `No column by itself moved by more than chance.${shown.length > 1 ? " These differ most." : ""}`,
    ...(relation ? [describeRelation(relation)] : []),
    ...(others.length > 0 ? [`Also moved, but not drawn: ${quoted(others)}.`] : []),
  ];
  const drawn = shown.map((column) => ({
    ...readColumn(tables, column.name),
    note: column.shifted ? `Moved by ${percent(column.size)}: ${describeColumn(column, amount)}.` : undefined,
  }));
  if (!classShift?.identified) return { shift: { notes, columns: drawn } };
  const shares = classShift.shares.map(({ class: name, source, target }) => ({ name, source, target }));
  const verdict = verdictOn(classShift, shift.withoutSeparating?.shifted ?? shifted);
  const ranges = `${classShift.shares.slice(0, SHOWN.categories).map(describeShare).join("; ")}.`;
  return { shift: { notes, columns: drawn }, classes: { notes: [verdict, ranges], shares } };
}
