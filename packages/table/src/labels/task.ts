import { InputError, type Warning } from "@shiftwise/core";
import type { MissingCells } from "../cells/missing.js";
import type { NumberReading } from "../cells/number-column.js";
import { holdsPaddedCodes, isPadded } from "../cells/padded-codes.js";
import { withoutWidening } from "../cells/same-number.js";
import { type Level, seldomRepeat, tally, tallyText } from "../cells/tally.js";
import { countDistinct } from "../cells/values.js";
import { aboutCell, aboutColumn, type Column, givenType } from "../table/columns.js";

export type Task = "classification" | "regression";

/** Up to this many different numbers, each up to this size, may be class codes. */
const MOST_CODES = 10;
const LARGEST_CODE = 100;

interface Choice {
  readonly task: Task;
  readonly warning?: Warning;
}

/** Whether the numbers are small whole ones, most of which repeat. */
function mayBeCodes(levels: readonly Level[]): boolean {
  const small = levels.every(({ key }) => Number.isInteger(Number(key)) && Math.abs(Number(key)) <= LARGEST_CODE);
  return small && (levels.length <= 2 || 2 * levels.filter(({ count }) => count > 1).length > levels.length);
}

function guessForCodes(column: Column, levels: readonly Level[]): Choice {
  const [task, taken, other] = levels.every(({ count }) => count > 1)
    ? (["classification", "classes", "regression if they are amounts"] as const)
    : (["regression", "amounts", "classification if they are classes"] as const);
  const message =
    `${aboutColumn(column)} has ${levels.length} different whole numbers, which are taken as ${taken}. ` +
    `Give --task ${other}, or --task ${task} to confirm.`;
  return { task, warning: { code: "TASK_GUESSED", message } };
}

/** The task that was asked for, by name or by the label's type. */
export function givenTask(column: Column, task?: Task): Task | undefined {
  const type = givenType(column);
  if (type === undefined) return task;
  const implied = type === "number" ? "regression" : "classification";
  if (type !== "date" && type !== "text" && implied === (task ?? implied)) return implied;
  throw new InputError(
    "BAD_OPTION",
    `${aboutColumn(column)} is the label${task ? ` for ${task}` : ""}, so it cannot have the type ${type}. ` +
      "Give it number for regression, or category for classification.",
  );
}

function guessForPadded(column: Column): Choice {
  const message =
    `${aboutCell(column, column.cells.findIndex(isPadded))}, with a leading zero, so the labels are taken as classes. ` +
    "Give --task regression if they are amounts, or --task classification to confirm.";
  return { task: "classification", warning: { code: "TASK_GUESSED", message } };
}

/** The task that a label column suggests. Amounts with a stray word are regression, which then names the word. */
export function chooseTask(column: Column, { values, count, strays }: NumberReading, missing: MissingCells): Choice {
  if (count === 0 || count < strays.length) return { task: "classification" };
  const ifNotSmall = (): Choice =>
    holdsPaddedCodes(column, missing) && !seldomRepeat(tallyText(column, missing.inText))
      ? guessForPadded(column)
      : { task: "regression" };
  if (countDistinct(values, MOST_CODES + 1) > MOST_CODES) return ifNotSmall();

  const keys = new Map([...new Set(values)].map((value) => [value, String(withoutWidening(value))]));
  const levels = tally(column, (_, row) => (Number.isNaN(values[row]) ? undefined : keys.get(values[row]!)));
  if (levels.length !== 2 && !mayBeCodes(levels)) return ifNotSmall();
  // Here "None" and "-" count as words, since they may be classes.
  const word = column.cells.findIndex((cell, row) => Number.isNaN(values[row]) && !missing.inText(cell));
  if (word < 0) return levels.length <= 2 ? { task: "classification" } : guessForCodes(column, levels);
  const message =
    `${aboutCell(column, word)} among numbers, so it is a class, and so is each number. If it is a mistake, ` +
    "correct it or name it with --missing; if not, give --task classification to confirm.";
  return { task: "classification", warning: { code: "MIXED_COLUMN", message } };
}
