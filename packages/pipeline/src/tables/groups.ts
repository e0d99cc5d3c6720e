import { counted, type Matrix, type Warning } from "@shiftwise/core";
import { atShare, groupRows, mean, upTo } from "@shiftwise/core/statistics";
import { groupCells, type LabelEncoder, matchName, type Table, type TableEncoder } from "@shiftwise/datasets";
import { largestFirst } from "../data/domains.js";
import { taskOf } from "../tasks/registry.js";
import { findCopies } from "./copies.js";
import { Grouping } from "./grouping.js";
import { findLeakages } from "./leakage.js";
import { searchNeighbours, SHARED } from "./neighbours.js";
import { byBlocks, byColumns, byTraits, constantWithin, type Partition } from "./subjects.js";

/** Rows that belong together, and so are held out together. */
export interface Groups {
  /** For each source row. */
  readonly ids: Float64Array;
  /** The same for the copies alone, if there are any. */
  readonly copies?: Float64Array;
  /** Whether they are subjects, whose effects a new row will not share. */
  readonly areSubjects: boolean;
  readonly warnings: readonly Warning[];
}

interface Tables {
  readonly source: { readonly table: Table; readonly x: Matrix<Float32Array>; readonly y: Float64Array };
  readonly target?: Table;
  readonly encoder: TableEncoder;
  readonly labels: LabelEncoder;
  /** Inputs that count the rows. */
  readonly counters: readonly string[];
  /** Named domains are held out whole already. */
  readonly hasDomains: boolean;
}

const LEAST_ROWS = 20;
/** Copies that fill more of the table than this cannot be held out. */
const LARGEST_SHARE = 0.5;

/** Copies, and the rows of one subject, unless the target's rows belong to the same groups. */
export function findGroups(tables: Tables): Groups | undefined {
  const { source, encoder, labels, counters, hasDomains } = tables;
  const { table, x, y } = source;
  if (x.rows < LEAST_ROWS) return undefined;
  let encoded: Matrix | undefined;
  const targetRows = (): Matrix | undefined => tables.target && (encoded ??= encoder.encode(tables.target).x);
  const skipped = upTo(x.cols).filter((col) => counters.includes(encoder.features[col]!.column));
  const compared = upTo(x.cols).filter((col) => !skipped.includes(col));

  const repeated = findCopies(withCellsApart(source, encoder), taskOf(labels).amounts(y), skipped);
  const areKnown = repeated && tables.target && searchNeighbours(x, [repeated], compared)[0]!.isSharedBy(targetRows()!);
  const copies = areKnown ? undefined : repeated;
  const subjects = hasDomains ? undefined : findSubjects(tables, targetRows, repeated);
  const grouping = new Grouping(x.rows);
  for (const ids of [copies, subjects?.ids]) if (ids) grouping.joinAll(ids);
  const ids = grouping.ids();
  if (!(copies ?? subjects) || largestFirst(ids)[0]!.length > LARGEST_SHARE * x.rows) return undefined;

  const warnings: Warning[] = [];
  if (copies)
    warnings.push({
      code: "COPIED_ROWS",
      message:
        `${table.name} repeats rows, exactly or nearly: its ${x.rows} rows are only ${counted(new Set(copies).size, "different one")}. ` +
        "Copies are held out together, so the scores and the doubt are for new rows. If they are a mistake, remove them.",
    });
  if (subjects)
    warnings.push({
      code: "GROUPED_ROWS",
      message:
        `${table.name} falls into ${new Set(subjects.ids).size} groups by ${subjects.by}, and rows of one group have ` +
        "like labels. Whole groups are held out, so the scores and the doubt are for new groups." +
        (tables.target ? "" : " If the model will predict for these same groups, give such rows with --target."),
    });
  return { ids, copies, areSubjects: subjects !== undefined, warnings };
}

/** Different texts can have the same effect. Here each has a value of its own, far from any other's. */
function withCellsApart({ table, x }: Tables["source"], { features }: TableEncoder): Matrix<Float32Array> {
  if (!features.some(({ role }) => role === "effect")) return x;
  const data = x.data.slice();
  features.forEach(({ column, role }, at) => {
    if (role === "effect")
      groupCells(table, column).ids.forEach((id, row) => (data[row * x.cols + at] = Number.isNaN(id) ? -1 : id));
  });
  return { ...x, data };
}

/** How many copies of itself the median row has, itself included. */
export function medianCopies(groups?: Groups): number {
  if (!groups?.copies) return 1;
  return atShare(
    largestFirst(groups.copies).flatMap((rows) => rows.map(() => rows.length)),
    0.5,
  );
}

/** Of the partitions that give labels away and that the target does not share, the one that gives away most. */
function findSubjects(
  { source: { table, x, y }, target, encoder, labels }: Tables,
  targetRows: () => Matrix | undefined,
  copies?: Float64Array,
): Partition | undefined {
  const inputs = new Map(encoder.columns.map((column) => [column.name, column]));
  const named = table.columns.filter((name) =>
    inputs.has(name) ? target && inputs.get(name)!.type === "category" : name !== labels.column,
  );
  const outcomes = taskOf(labels).asNumbers(y);
  const differentRows = new Set(copies).size;
  /** A model knows a new category when it meets one, and doubts it then. */
  function isCategory({ ids }: Partition): boolean {
    const constant = constantWithin(x, ids).map((at) => encoder.features[at]!);
    const indicators = constant.filter(({ role }) => role === "category").map(({ column }) => column);
    return indicators.some((name) => indicators.filter((other) => other === name).length >= SHARED * new Set(ids).size);
  }

  const partitions = [...byColumns(table, named), ...byBlocks(x, encoder.features), ...byTraits(x, encoder.features)];
  const suspects = partitions.flatMap((partition) => {
    const { ids, column } = partition;
    const isShared = target && column !== undefined ? sharesValues(table, target, column) : undefined;
    const isOnlyCopies = copies && groupRows(ids).length >= SHARED * differentRows;
    return isShared || isOnlyCopies || (!target && isCategory(partition)) ? [] : [{ partition, isShared }];
  });
  const groupings = suspects.map(({ partition }) => partition.ids);
  let best: { partition: Partition; size: number } | undefined;
  for (const [at, leakage] of findLeakages(x, outcomes, groupings).entries()) {
    const { partition, isShared } = suspects[at]!;
    // A later partition must give away clearly more, since a named column is the plainer reason.
    if (!leakage || leakage.size < 1.5 * (best?.size ?? 0)) continue;
    if (isShared === false || !target || !leakage.isSharedBy(targetRows()!)) best = { partition, size: leakage.size };
  }
  return best?.partition;
}

/** Whether nearly all the target's rows have a value of the column that the source has. Unknown if it lacks the column. */
function sharesValues(source: Table, target: Table, column: string): boolean | undefined {
  const name = matchName(target.columns, column);
  if (name === undefined) return undefined;
  const known = new Map<number | string, number>();
  const { groups } = groupCells(source, column, known);
  return mean(groupCells(target, name, known).ids.map((id) => Number(id < groups))) >= SHARED;
}
