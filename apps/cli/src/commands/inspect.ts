import { type ColumnSummary, inspectTable, type TableSummary } from "@shiftwise/datasets";
import { readTableOrModel } from "@shiftwise/datasets/node";
import { inspectModel, loadModel, type ModelSummary } from "@shiftwise/model";
import { aligned, amount, percent, printJson, printWarnings } from "../output.js";
import { type CommonFlags, readOptions } from "./flags.js";

export interface InspectFlags extends CommonFlags {
  readonly json?: boolean;
}

const VALUES_LISTED = 5;

export async function runInspect(path: string, flags: InspectFlags): Promise<void> {
  const file = await readTableOrModel(path, readOptions(flags));
  const summary = file instanceof Uint8Array ? inspectModel(await loadModel(file, { name: path })) : inspectTable(file);
  if ("warnings" in summary) printWarnings(summary.warnings);
  if (flags.json) printJson(summary);
  else console.log(("columns" in summary ? describeTable(summary) : describeModel(summary)).join("\n"));
}

function listed(values: readonly string[], total = values.length): string {
  const shown = values.slice(0, VALUES_LISTED).map((value) => JSON.stringify(value));
  return shown.join(", ") + (total > shown.length ? ` and ${total - shown.length} more` : "");
}

function describeValues(column: ColumnSummary): string {
  if (column.type === "number") return `${column.min} to ${column.max}, mean ${amount(column.mean)}`;
  if (column.type === "date") return `${column.min} to ${column.max}`;
  if (column.type === "boolean") return `${percent(column.trueShare)} true`;
  if (column.type === "category") return listed(column.commonest, column.distinct);
  return column.type === "text" ? `${column.distinct} different` : "";
}

function describeTable({ rows, columns }: TableSummary): string[] {
  const lines = columns.map((column) => [column.name, column.type, String(column.missing), describeValues(column)]);
  return [
    `Rows: ${rows}. Columns: ${columns.length}.`,
    "",
    ...aligned([["Column", "Type", "Missing", "Values"], ...lines]),
  ];
}

function describeModel(summary: ModelSummary): string[] {
  const { label, classes, inputs, family, exposure, weight, posterior, blend, readsDomains, rules, offsets } = summary;
  const goal = classes.length === 0 ? "an amount" : `one of ${listed(classes)}`;
  const lines = inputs.map(({ name, type, mayBeMissing, categories = [] }) => [
    name,
    type,
    mayBeMissing ? "yes" : "no",
    listed(categories),
  ]);
  return [
    `Predicts ${JSON.stringify(label)} as ${goal}.`,
    ...(classes.length === 0 ? [`Family: ${family}.`] : []),
    ...(exposure === undefined ? [] : [`The prediction is in proportion to ${JSON.stringify(exposure)}.`]),
    ...(weight === undefined ? [] : [`Rows were weighted by ${JSON.stringify(weight)}.`]),
    ...(summary.time === undefined ? [] : [`Its time is ${JSON.stringify(summary.time)}.`]),
    `Blend: ${blend.map(({ kind, share }) => `${kind === "correction" ? "all these, corrected by labels," : kind} ${percent(share)}`).join(", ")}.`,
    `Posterior: ${posterior}.`,
    ...(readsDomains ? ["It can take each group of a column as a new domain (--domain)."] : []),
    ...(summary.seenDomains.length > 0 ? [`It knows the domains ${listed(summary.seenDomains)} (--domain).`] : []),
    ...offsets.map(({ column, offset }) => `It takes an offset of ${amount(offset)} off ${JSON.stringify(column)}.`),
    ...rules.map((rule) => `Rule ${JSON.stringify(rule)}`),
    "",
    ...aligned([["Input", "Type", "Had gaps", "Categories"], ...lines]),
  ];
}
