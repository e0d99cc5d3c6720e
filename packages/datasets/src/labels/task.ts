import type { Warning } from "@shiftwise/core";
import type { MissingCells } from "../cells/missing.js";
import type { NumberReading } from "../cells/number-column.js";
import { tally } from "../cells/tally.js";
import { countDistinct } from "../cells/values.js";
import { aboutCell, aboutColumn, type Column } from "../table/columns.js";

export type Task = "classification" | "regression";

/** Up to this many different numbers, each up to this size, may be class codes. */
const MOST_CODES = 10;
const LARGEST_CODE = 100;

interface Choice {
  readonly task: Task;
  readonly warning?: Warning;
}

function chooseAmongFewNumbers(column: Column, { values }: NumberReading): Choice {
  const levels = tally(column, (_, row) => (Number.isNaN(values[row]) ? undefined : String(values[row])));
  if (levels.length === 2) return { task: "classification" };
  const areCodes = levels.every(({ key }) => Number.isInteger(Number(key)) && Math.abs(Number(key)) <= LARGEST_CODE);
  const repeated = levels.filter(({ count }) => count > 1).length;
  if (levels.length === 1) return { task: areCodes ? "classification" : "regression" };
  if (!areCodes || 2 * repeated <= levels.length) return { task: "regression" };

  const [task, taken, other] =
    repeated === levels.length
      ? (["classification", "classes", "regression if they are amounts"] as const)
      : (["regression", "amounts", "classification if they are classes"] as const);
  const message =
    `${aboutColumn(column)} has ${levels.length} different whole numbers, which are taken as ${taken}. ` +
    `Give --task ${other}, or --task ${task} to confirm.`;
  return { task, warning: { code: "TASK_GUESSED", message } };
}

/** The task that a label column suggests. Many numbers with a stray word are regression, which then names the word. */
export function chooseTask(column: Column, numbers: NumberReading, missing: MissingCells): Choice {
  const { values, count, strays } = numbers;
  const hasFewValues = countDistinct(values, MOST_CODES + 1) <= MOST_CODES;
  const areAmounts = !hasFewValues || values.some((value) => value % 1 !== 0 && !Number.isNaN(value));
  // Here "None" and "-" count as words, since they may be classes.
  const word = column.cells.findIndex((cell, row) => Number.isNaN(values[row]) && !missing.inText(cell));

  if (count < strays.length || count === 0) return { task: "classification" };
  if (!hasFewValues || (areAmounts && word >= 0)) return { task: "regression" };
  if (word < 0) return chooseAmongFewNumbers(column, numbers);
  const message =
    `${aboutCell(column, word)} among numbers, so it is a class, and so is each number. If it is a mistake, ` +
    "correct it or name it with --missing; if not, give --task classification to confirm.";
  return { task: "classification", warning: { code: "MIXED_COLUMN", message } };
}
