import { InputError, type Json, type Warning } from "@shiftwise/core";
import * as z from "zod/mini";
import { mergeMissing, missingCells, type MissingCells } from "../cells/missing.js";
import { missingAmong } from "../cells/na-code.js";
import { type NumberReading, readNumbers } from "../cells/number-column.js";
import { countDistinct, trustedValues } from "../cells/values.js";
import { withFormerTimes } from "../encode/former-times.js";
import { parseSpec } from "../encode/spec.js";
import { LIMITS } from "../table/limits.js";
import { quote } from "../table/messages.js";
import { valueKey } from "../table/spelling.js";
import { aboutColumn, type Column, columnNamed } from "../table/columns.js";
import type { Table } from "../table/table.js";
import { classFinder, fitClasses } from "./classes.js";
import { chooseTask, givenTask, type Task } from "./task.js";

/** Turns a label column into class indices or amounts. */
export interface LabelEncoder {
  /** All that `restoreLabels` needs. */
  readonly spec: Json;
  /** As the training header spelled it. */
  readonly column: string;
  readonly task: Task;
  /** As first spelled. In numeric order if all are numbers, and else by text ignoring case. Empty for regression. */
  readonly classes: readonly string[];
  /** From fitting. */
  readonly warnings: readonly Warning[];
  classIndex(label: string): number | undefined;
  /** `[rows]`: the class index or the amount. NaN for a missing label, and -1 for a class not seen in fitting. */
  encode(table: Table): Float64Array;
}

const PURPOSE = "the label";

const common = { column: z.string(), missing: z.array(z.string()) };
const labelSchema = z.discriminatedUnion("task", [
  z.object({ task: z.literal("regression"), ...common, unit: z.string(), readsTimes: z.optional(z.boolean()) }),
  z.object({
    task: z.literal("classification"),
    ...common,
    classes: z.array(z.string()).check(
      z.minLength(2),
      z.maxLength(LIMITS.classes),
      z.refine((classes) => new Set(classes.map(valueKey)).size === classes.length),
    ),
  }),
]);
type LabelSpec = z.infer<typeof labelSchema>;

function createLabels(spec: LabelSpec, warnings: readonly Warning[]): LabelEncoder {
  const classes = spec.task === "classification" ? spec.classes : [];
  const classIndex = classFinder(classes);

  function encode(table: Table): Float64Array {
    const isFormer = spec.task === "regression" && !spec.readsTimes;
    const read = isFormer ? withFormerTimes(table, [{ name: spec.column, type: "number" }]) : table;
    const column = columnNamed(read, spec.column, PURPOSE);
    const missing = missingCells(mergeMissing(spec.missing, table.notation.missing));
    if (spec.task === "classification") {
      const { inText } = classes.some((label) => /^na$/i.test(label)) ? missing.withNaCode() : missing;
      return Float64Array.from(column.cells, (cell) => (inText(cell) ? NaN : (classIndex(cell) ?? -1)));
    }
    const numbers = readNumbers(column, missing, spec.unit);
    return trustedValues(column, numbers, numbers.expected);
  }
  return { spec, column: spec.column, task: spec.task, classes, warnings, classIndex, encode };
}

function checkFilled(column: Column, isMissing: MissingCells["inText"]): void {
  if (column.cells.every(isMissing))
    throw new InputError("EMPTY_LABEL", `${aboutColumn(column)} has no labels. Fill it in, or choose another --label.`);
}

function checkAmounts(column: Column, numbers: NumberReading): void {
  const values = trustedValues(column, numbers, numbers.expected, "If labels are classes, give --task classification.");
  if (countDistinct(values, 2) === 2) return;
  const only = column.cells[values.findIndex((value) => !Number.isNaN(value))]!;
  throw new InputError(
    "CONSTANT_LABEL",
    `${aboutColumn(column)} has only one value, ${quote(only)}, so there is nothing to learn. ` +
      "Add rows with other values, or choose another --label.",
  );
}

/** Learns a label column's classes, or checks its amounts. Without `task`, the column's values decide. */
export function fitLabels(table: Table, column: string, task?: Task): LabelEncoder {
  if (task !== undefined && task !== "classification" && task !== "regression")
    throw new InputError("BAD_OPTION", `--task is ${quote(String(task))}. Give classification or regression.`);
  const labels = columnNamed(table, column, PURPOSE);
  task = givenTask(labels, task);
  const missing = missingCells(table.notation.missing);
  checkFilled(labels, task === "regression" ? missing.inValues : missing.inText);

  const numbers = readNumbers(labels, missing);
  const choice = task ? { task, warning: undefined } : chooseTask(labels, numbers, missing);
  const guessed = choice.warning ? [choice.warning] : [];
  const shared = { column: labels.name, missing: [...table.notation.missing] };
  if (choice.task === "regression") {
    checkAmounts(labels, numbers);
    return createLabels({ task: "regression", ...shared, unit: numbers.unit, readsTimes: true }, guessed);
  }
  const { classes, warnings } = fitClasses(labels, missingAmong(labels, missing));
  return createLabels({ task: "classification", ...shared, classes }, [...guessed, ...warnings]);
}

/** A column's numbers, with NaN where one is missing. A cell that is no number is refused. */
export function readAmounts(table: Table, name: string): Float64Array {
  const column = columnNamed(table, name);
  const numbers = readNumbers(column, missingCells(table.notation.missing));
  return trustedValues(column, numbers, numbers.expected);
}

/** The label encoder whose `spec` this is, with no warnings. */
export function restoreLabels(spec: unknown): LabelEncoder {
  return createLabels(parseSpec(labelSchema, spec, "label encoder"), []);
}
