import { InputError, type Warning } from "@shiftwise/core";
import { booleanValue, holdsBooleans } from "../cells/boolean-column.js";
import { type MissingCells, missingCells } from "../cells/missing.js";
import { isNumber } from "../cells/number.js";
import { categoryFinder, categoryKey, numberIn } from "../cells/same-category.js";
import { withoutWidening } from "../cells/same-number.js";
import { type Level, remembering, seldomRepeat, tally, totalCount } from "../cells/tally.js";
import { LIMITS } from "../table/limits.js";
import { quote } from "../table/messages.js";
import { compareText, valueKey } from "../table/spelling.js";
import { aboutCell, aboutColumn, type Column } from "../table/columns.js";

/** What identifies a class. Numbers go by value, since a spreadsheet saves 01 as 1 and a data frame saves it as 1.0. */
function classKey(label: string): string {
  const value = numberIn(label);
  return Number.isNaN(value) ? valueKey(label) : String(withoutWidening(value));
}

/** Where the classes are false and true, any spelling of those finds its class. */
export function classFinder(classes: readonly string[]): (label: string) => number | undefined {
  const byValue = new Map(classes.map((label, index) => [numberIn(label), index]));
  byValue.delete(NaN);
  const find = categoryFinder(classes);
  const isPair = classes.length === 2 && holdsBooleans({ cells: classes }, missingCells([""]));
  const meanings = classes.map(booleanValue);
  const byMeaning = new Map(
    isPair && meanings.includes(0) && meanings.includes(1) ? meanings.map((value, index) => [value, index]) : [],
  );
  return remembering((label) => find(label) ?? byValue.get(numberIn(label)) ?? byMeaning.get(booleanValue(label)));
}

/** "Yes", "Y" and "true" in one column are one class. */
function joinBooleans(levels: Level[], missing: MissingCells): Level[] {
  const cells = levels.map(({ text }) => text);
  if (cells.some((cell) => isNumber(cell) || booleanValue(cell) === undefined) || !holdsBooleans({ cells }, missing))
    return levels;
  return [0, 1].flatMap((value) => {
    const same = levels.filter(({ text }) => booleanValue(text) === value);
    return same.length > 0 ? { ...same[0]!, count: totalCount(same) } : [];
  });
}

function sortLevels(levels: readonly Level[]): Level[] {
  const numeric = levels.every(({ text }) => isNumber(text));
  return levels.toSorted((a, b) => (numeric && Number(a.key) - Number(b.key)) || compareText(a.key, b.key));
}

function checkClassCount(column: Column, levels: readonly Level[]): void {
  const about = aboutColumn(column);
  if (levels.length === 1)
    throw new InputError(
      "ONE_CLASS",
      `${about} has only one class, ${quote(levels[0]!.text)}, so there is nothing to tell apart. ` +
        "Add rows of another class, or choose another --label.",
    );
  if (levels.length > LIMITS.classes || seldomRepeat(levels))
    throw new InputError(
      "TOO_MANY_CLASSES",
      `${about} has ${levels.length} different values in ${totalCount(levels)} rows: too many classes. ` +
        `There may be ${LIMITS.classes} at most, with several rows each. Group them, choose another --label, ` +
        "or give --task regression if they are amounts.",
    );
}

/** "NA" may be North America, and 1.10 may not be 1.1: say what was assumed. */
function doubtsAbout(column: Column, levels: readonly Level[], missing: MissingCells): Warning[] {
  const warnings: Warning[] = [];
  const { cells, table } = column;
  const word = cells.findIndex((cell) => /^na$/i.test(cell) && missing.inText(cell));
  if (word >= 0 && table.notation.missing.length === 0 && !levels.some(({ text }) => isNumber(text)))
    warnings.push({
      code: "LABEL_READ_AS_MISSING",
      message: `${aboutCell(column, word)}, which is read as a missing label. If it is a class, give --missing "".`,
    });

  const spellings = new Map(levels.map(({ key, text }) => [key, text]));
  const bare = (text: string): string => categoryKey(text).replace(/[.,]0+$/, "");
  const merged = cells.findIndex(remembering((cell) => bare(spellings.get(classKey(cell)) ?? cell) !== bare(cell)));
  if (merged >= 0)
    warnings.push({
      code: "CLASSES_MERGED",
      message:
        `${aboutCell(column, merged)}, which counts as the class ${quote(spellings.get(classKey(cells[merged]!))!)} ` +
        "since they are the same number. If they are two classes, put a letter before each label.",
    });
  return warnings;
}

/** The classes in their order, each in the first spelling seen. */
export function fitClasses(column: Column, missing: MissingCells): { classes: string[]; warnings: Warning[] } {
  const spelled = tally(
    column,
    remembering((cell) => (missing.inText(cell) ? undefined : classKey(cell))),
  );
  const levels = joinBooleans(spelled, missing);
  checkClassCount(column, levels);
  return { classes: sortLevels(levels).map(({ text }) => text), warnings: doubtsAbout(column, levels, missing) };
}
