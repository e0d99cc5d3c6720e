import { type Feature, InputError, type Warning } from "@shiftwise/core";
import { findColumn, fitEncoder, fitLabels, type Table, type Task } from "@shiftwise/datasets";
import { parseKnowledge, type Rule, type RuleEntry } from "@shiftwise/domain-losses";
import { extremeValues } from "./extremes.js";
import { labelledRows } from "./labelled-rows.js";
import type { TableModelParts } from "./parts.js";
import { bindRules } from "./rules/bind.js";
import { type RuledRows, ruledRows, withRegionFeatures } from "./rules/columns.js";

export interface TableOptions {
  /** The column to predict. */
  readonly label: string;
  /** Rows from where the model will be used. Rules are enforced on them too. A label column there is never read. */
  readonly target?: Table;
  /** A knowledge file's text or entries, or what `parseKnowledge` made of them. */
  readonly knowledge?: string | readonly RuleEntry[] | readonly Rule[];
  /** Columns to leave out. */
  readonly drop?: readonly string[];
  /** @default what the label's values show */
  readonly task?: Task;
}

/** A table's rows, encoded. */
export interface TableData {
  readonly source: RuledRows & { readonly y: Float64Array };
  readonly target?: RuledRows;
  readonly features: readonly Feature[];
}

export interface PreparedTable extends Pick<TableModelParts, "encoder" | "labels" | "rules"> {
  readonly data: TableData;
  readonly warnings: Warning[];
}

function isParsed(knowledge: NonNullable<TableOptions["knowledge"]>): knowledge is readonly Rule[] {
  return Array.isArray(knowledge) && knowledge.every((rule?: Partial<Rule>) => rule?.place !== undefined);
}

/** Finds the columns and rules, and encodes the rows. All bad input is refused here, before any training. */
export function prepareTable(
  whole: Table,
  { label, target, knowledge = [], drop = [], task }: TableOptions,
): PreparedTable {
  if (!Array.isArray(whole?.columns))
    throw new InputError(
      "BAD_OPTION",
      "The first argument is not a table. Make one with parseCsv or tableFromRecords.",
    );
  if (typeof label !== "string") throw new InputError("BAD_OPTION", "label is not set. Name the column to predict.");
  const labels = fitLabels(whole, findColumn(whole, label, "the label"), task);
  const dropped = [drop]
    .flat()
    .filter((name) => name !== "")
    .map((name) => findColumn(whole, name, "to be dropped"));
  if (dropped.includes(labels.column))
    throw new InputError(
      "BAD_OPTION",
      `"${labels.column}" is the label, so it cannot be dropped. Leave it out of --drop.`,
    );
  const { table, y, warnings: unlabelled } = labelledRows(whole, labels);

  const inputs = table.columns.filter((column) => column !== labels.column && !dropped.includes(column));
  const encoder = fitEncoder(table, inputs);
  const { features } = encoder;
  if (features.length === 0)
    throw new InputError(
      "NO_INPUTS",
      [
        `${table.name} has no column to predict "${labels.column}" from.`,
        ...encoder.warnings.slice(0, 3).map(({ message }) => message),
        "Add one whose values vary.",
      ].join(" "),
    );
  const rules = bindRules(isParsed(knowledge) ? knowledge : parseKnowledge(knowledge), {
    table,
    target,
    labels,
    y,
    dropped,
    features,
  });
  const ignored = new Set(rules.bound.flatMap(({ kind, columns }) => (kind === "ignore" ? columns : [])));
  if (features.every(({ column }) => ignored.has(column)))
    throw new InputError(
      "NO_INPUTS",
      `The rules ignore every input of ${table.name}. Leave at least one to predict from.`,
    );
  if (target?.rows === 0) throw new InputError("EMPTY_TABLE", `${target.name} has no rows. Add some, or leave it out.`);
  const source = encoder.encode(table);
  const encodedTarget = target && encoder.encode(target);
  return {
    encoder,
    labels,
    rules: rules.bound,
    data: {
      source: { ...ruledRows(table, source.x, rules.bound), y },
      target: encodedTarget && ruledRows(target, encodedTarget.x, rules.bound),
      features: withRegionFeatures(features, rules.bound),
    },
    warnings: [
      ...[whole, labels, encoder, source, target, encodedTarget, rules].flatMap((part) => part?.warnings ?? []),
      ...unlabelled,
      ...(labels.task === "regression" ? extremeValues(table, labels.column, y) : []),
      ...features.flatMap(({ column, role }, at) =>
        role === "value"
          ? extremeValues(
              table,
              column,
              y.map((_, row) => source.x.data[row * features.length + at]!),
            )
          : [],
      ),
    ],
  };
}
