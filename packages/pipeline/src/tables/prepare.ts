import { InputError, type Matrix, takeRows, type Warning } from "@shiftwise/core";
import { columnOf, upTo } from "@shiftwise/core/statistics";
import {
  type ColumnTypes,
  findColumn,
  fitLabels,
  groupCells,
  type LabelEncoder,
  matchName,
  placeOf,
  selectRows,
  type Table,
  type TableEncoder,
  type Task,
  textColumn,
} from "@shiftwise/datasets";
import { parseKnowledge, type Rule, type RuleEntry } from "@shiftwise/domain-losses";
import { ignoredBy, labelledRows, type ModelParts } from "@shiftwise/model/parts";
import type { TableData } from "../data/rows.js";
import { bindRules, removesColumns } from "../rules/bind.js";
import { refuseContradictions } from "../rules/contradictions.js";
import { settleRules, splitLimits } from "../rules/exact.js";
import { taskOf } from "../tasks/registry.js";
import { checksumsOf, type RowChecksums } from "./seen-rows.js";
import { aheadOf, findTime, type Timeline, timelineOf } from "./timeline.js";
import { encoderFor, type SourceEncoder, withCrossFitted } from "./encoder.js";
import { extremeValues } from "./extremes.js";
import { describeGrossLabels, findGrossLabels } from "./gross-labels.js";
import { findGroups, type Groups } from "./groups.js";
import { findRoles, type RoleOptions, settleRoles, withoutWeightless } from "./roles.js";
import { suspectColumns } from "./suspects.js";

export interface TableOptions extends RoleOptions {
  /** The column to predict. */
  readonly label: string;
  /** Rows from where the model will be used. A label column there is never read. */
  readonly target?: Table;
  /** A few rows from there that have labels. */
  readonly labelledTarget?: Table;
  /** The column that says where each source row is from, such as its hospital. It is never an input. */
  readonly domain?: string;
  /** The column of dates or numbers that says when each row is from. @default a lone date that the target lies beyond */
  readonly time?: string;
  /** A knowledge file's text or entries, or what `parseKnowledge` made of them. */
  readonly knowledge?: string | readonly RuleEntry[] | readonly Rule[];
  /** Columns to leave out. */
  readonly drop?: readonly string[];
  /** @default what the label's values show */
  readonly task?: Task;
  /** How to read columns whose cells do not show it, such as `{ zip: "category" }`. */
  readonly types?: ColumnTypes;
  /** Trains on gross labels too, which are otherwise named and left out. @default false */
  readonly keepExtremeLabels?: boolean;
}

/** The rows of a table that have a label. */
export interface Labelled {
  readonly table: Table;
  readonly y: Float64Array;
}

export interface PreparedTable extends Pick<ModelParts, "encoder" | "labels" | "rules" | "roles"> {
  /** `x` is as the encoder gives it, until `encodeTables` takes it over. */
  readonly source: Labelled & { readonly x: Matrix<Float32Array> };
  readonly target?: Table;
  readonly labelledTarget?: Labelled;
  readonly foreign?: TableData["foreign"];
  /** `names` are as the table spells them, and `keys` as other spellings are matched. */
  readonly domains?: { readonly column: string; readonly ids: Float64Array } & Readonly<
    Record<"names" | "keys", readonly string[]>
  >;
  readonly groups?: Groups;
  readonly time?: Timeline;
  /** One for each labelled row of the training table, by which `update` knows it again. */
  readonly checksums: RowChecksums;
  /** The gross labels that `source` is without. */
  readonly leftOut: Float64Array;
  readonly warnings: Warning[];
}

function isParsed(knowledge: NonNullable<TableOptions["knowledge"]>): knowledge is readonly Rule[] {
  return Array.isArray(knowledge) && knowledge.every((rule?: Partial<Rule>) => rule?.place !== undefined);
}

/**
 * Finds the columns and rules, and encodes the source. All bad input is refused here or when the other rows are encoded,
 * before any training. A `start` model's inputs, classes and rules are kept, and so are labels that are `settled`.
 */
export function prepareTable(
  whole: Table,
  options: TableOptions,
  start?: ModelParts,
  settled?: LabelEncoder,
): PreparedTable {
  const { label, target, knowledge = [], task } = options;
  const column = findColumn(whole, label, "the label");
  const labels = start ? inheritedLabels(start, whole, column) : (settled ?? fitLabels(whole, column, task));
  const domain = options.domain === undefined ? undefined : findColumn(whole, options.domain, "the domain");
  const { exposure, weight } = findRoles(whole, options, start);
  const named = findTime(whole, options.time, start);
  const dropped = [options.drop ?? []]
    .flat()
    .filter((name) => name !== "")
    .map((name) => findColumn(whole, name, "to be dropped"))
    .concat(domain ?? [], exposure ?? [], weight ?? []);
  const [role] = Object.entries({ domain, exposure, weight, time: named }).find(([, name]) => name === column) ?? [];
  if (role ?? dropped.includes(column))
    throw new InputError(
      "BAD_OPTION",
      `"${column}" is the label, so it cannot be ${role ? `the ${role}. Give --${role} another column` : "dropped. Leave it out of --drop"}.`,
    );
  if (exposure !== undefined && labels.classes.length > 0)
    throw new InputError(
      "BAD_OPTION",
      `"${column}" is read as classes, which have no exposure. Add --task regression, or leave out --exposure.`,
    );
  const { table, y, warnings: unlabelled } = withoutWeightless(knownLabels(whole, labels), weight);
  const labelledTarget =
    options.labelledTarget && withoutWeightless(knownLabels(options.labelledTarget, labels), weight);
  const roles = settleRoles(table, { exposure, weight }, start);

  const parsed = isParsed(knowledge) ? knowledge : parseKnowledge(knowledge);
  const removed = parsed
    .filter(removesColumns)
    .flatMap(({ columns }) => columns.map((name) => matchName(table.columns, name)));
  const inputs = table.columns.filter((name) => name !== column && !dropped.includes(name) && !removed.includes(name));
  const {
    encoder,
    crossFitted,
    warnings: ofOrders,
  }: SourceEncoder = start
    ? { encoder: start.encoder, warnings: [] }
    : encoderFor({ table, y, labels, inputs, rules: parsed, target, domain });
  const { features } = encoder;
  const inherited = start && dropped.find((name) => features.some((feature) => feature.column === name));
  if (inherited)
    throw new InputError(
      "BAD_OPTION",
      `The model given by --from has "${inherited}" as an input, so it must stay one. Fit anew to leave it out.`,
    );
  if (features.length === 0 && removed.length > 0)
    throw new InputError(
      "NO_INPUTS",
      `The rules ignore every input of ${table.name}. Leave at least one to predict from.`,
    );
  if (features.length === 0)
    throw new InputError(
      "NO_INPUTS",
      [
        `${table.name} has no column to predict "${column}" from.`,
        ...((exposure ?? weight) === undefined ? [] : ["An exposure or a weight is no input."]),
        ...encoder.warnings.slice(0, 3).map(({ message }) => message),
        "Add one whose values vary.",
      ].join(" "),
    );
  const given = bindRules(parsed, { table, target, labels, y, dropped, encoder });
  const width = labels.classes.length || 1;
  const rules = settleRules(splitLimits(given.bound, labels.classes), { encoder, width, inherited: start?.rules });
  refuseContradictions(rules, width, [table, target]);
  const ignored = ignoredBy(rules);
  if (features.every((feature) => ignored.has(feature.column)))
    throw new InputError(
      "NO_INPUTS",
      `The rules ignore every input of ${table.name}. Leave at least one to predict from.`,
    );

  const labelTask = taskOf(labels);
  const encoded = encoder.encode(table);
  withCrossFitted(encoded.x, encoder, crossFitted);
  const suspects = suspectColumns(table, encoded.x, features, y, labelTask).filter(
    ({ column }) => !ignored.has(column),
  );
  const counters = suspects.flatMap(({ column, warning }) => (warning.code === "IDENTIFIER_COLUMN" ? [column] : []));
  // Rows of the target are meant to differ, and one that is far off is the most telling.
  const isSource = !start && !settled;
  const screens = isSource && labelTask.amounts(y) && !options.keepExtremeLabels;
  // A label that is large for its exposure's sake is not gross, and nor is a rate that is large for a short one's.
  const gross =
    screens && exposure === undefined ? findGrossLabels(encoded.x, y, lastingFeatures(encoder, counters)) : [];
  const source = withoutRows({ table, y, x: encoded.x }, gross);
  const groups = isSource
    ? findGroups({ source, target, encoder, labels, counters, hasDomains: domain !== undefined })
    : undefined;
  const toCome = target ?? labelledTarget?.table;
  const time = isSource ? timelineOf({ source: source.table, target: toCome, encoder, rules }, named) : undefined;
  return {
    encoder,
    labels,
    rules,
    roles,
    source,
    target,
    labelledTarget,
    domains: domain === undefined ? undefined : readDomains(source.table, domain),
    groups,
    time,
    checksums: checksumsOf(encoded.x, y, encoder, time?.feature ?? start?.stats.time?.feature),
    leftOut: Float64Array.from(gross, (row) => y[row]!),
    warnings: [
      ...[
        whole,
        ...(start ? [] : settled ? [encoder] : [labels, encoder]),
        start && encoded,
        labelledTarget,
        given,
      ].flatMap((part) => part?.warnings ?? []),
      ...unlabelled,
      ...ofOrders,
      ...(gross.length > 0 ? [describeGrossLabels(table, column, y, gross)] : []),
      ...(labelTask.amounts(y) ? extremeValues(source.table, column, source.y) : []),
      ...features.flatMap((feature, at) =>
        feature.role === "value" ? extremeValues(table, feature.column, columnOf(encoded.x, at)) : [],
      ),
      ...suspects.flatMap((each) => (each.column === time?.column ? [] : [each.warning])),
      // Rows that are near in time err together, which forward folds allow for.
      ...(groups?.warnings ?? []).filter(({ code }) => code !== "GROUPED_ROWS" || !aheadOf({ time })),
    ],
  };
}

/** Those whose values new rows will have too: all but dates and row counters. */
function lastingFeatures({ features, columns }: TableEncoder, counters: readonly string[]): number[] {
  const passing = new Set([...counters, ...columns.flatMap(({ name, type }) => (type === "date" ? [name] : []))]);
  return upTo(features.length).filter((at) => features[at]!.role !== "value" || !passing.has(features[at]!.column));
}

function withoutRows(source: PreparedTable["source"], rows: readonly number[]): PreparedTable["source"] {
  if (rows.length === 0) return source;
  const leftOut = new Set(rows);
  const kept = upTo(source.y.length).filter((row) => !leftOut.has(row));
  const y = Float64Array.from(kept, (row) => source.y[row]!);
  return { table: selectRows(source.table, kept), x: takeRows(source.x, kept), y };
}

export function checkTables(source: Table, { label, target, labelledTarget }: TableOptions): void {
  for (const [name, table] of Object.entries({ "The first argument": source ?? null, target, labelledTarget })) {
    if (table === undefined) continue;
    if (!Array.isArray(table?.columns))
      throw new InputError("BAD_OPTION", `${name} is not a table. Make one with parseCsv or tableFromRecords.`);
    if (table !== source && table.rows === 0)
      throw new InputError("EMPTY_TABLE", `${table.name} has no rows. Add some, or leave it out.`);
  }
  if (typeof label !== "string") throw new InputError("BAD_OPTION", "label is not set. Name the column to predict.");
}

function inheritedLabels({ labels }: ModelParts, table: Table, column: string): LabelEncoder {
  if (findColumn(table, labels.column, "the label of the model given by --from") === column) return labels;
  throw new InputError(
    "BAD_OPTION",
    `The model given by --from predicts "${labels.column}", not "${column}". Give that as --label.`,
  );
}

/** A class that the model does not have cannot be learned from. */
function knownLabels(whole: Table, labels: LabelEncoder): ReturnType<typeof labelledRows> {
  const rows = labelledRows(whole, labels);
  const unknown = taskOf(labels).classes(rows.y)?.indexOf(-1) ?? -1;
  if (unknown < 0) return rows;
  throw new InputError(
    "UNKNOWN_CLASS",
    `${whole.name}, ${placeOf(rows.table, unknown)}: "${textColumn(rows.table, labels.column)[unknown]}" is not one of the ` +
      `source's classes (${labels.classes.slice(0, 20).join(", ")}). Correct it, or add rows of that class to the source.`,
  );
}

function readDomains(table: Table, column: string): NonNullable<PreparedTable["domains"]> {
  const known = new Map<number | string, number>();
  const { ids, groups } = groupCells(table, column, known);
  const gap = ids.findIndex(Number.isNaN);
  if (gap >= 0)
    throw new InputError(
      "BAD_DOMAINS",
      `${table.name}, ${placeOf(table, gap)}: the domain "${column}" is missing. Fill it in, with "unknown" if need be.`,
    );
  const cells = textColumn(table, column);
  const names = new Array<string>(groups);
  ids.forEach((id, row) => (names[id] ??= cells[row]!));
  return { column, ids, names, keys: [...known.keys()].map(String) };
}
