import { InputError } from "@shiftwise/core";
import { placeOf, selectRows, type Table, textColumn } from "@shiftwise/datasets";
import {
  type BoundRule,
  directionOf,
  findContradiction,
  hasShape,
  isSoftened,
  kindOf,
  limitsPrediction,
  regionOf,
  rowsInRegion,
} from "@shiftwise/model/parts";
import { quoted } from "../wording/words.js";
import { removesColumns } from "./bind.js";
import { withSign } from "./curves.js";

const refusal = (rules: readonly BoundRule[], where: string): InputError =>
  new InputError(
    "RULES_CONFLICT",
    `The rules ${quoted(rules.map(({ label }) => label))} contradict each other ${where}. Remove or narrow one, or soften it with "strength: 0.5".`,
  );

/** Refuses rules that the user did not soften and that cannot all hold, and shows a row on which they bite. */
export function refuseContradictions(
  all: readonly BoundRule[],
  width: number,
  tables: readonly (Table | undefined)[],
): void {
  const firm = all.filter((rule) => !isSoftened(rule));
  const [source] = tables as [Table];
  const atRow = (table: Table, row: number, columns: readonly string[]): string => {
    const cells = columns.map((name) => `${name} is ${textColumn(selectRows(table, [row]), name)[0] || "blank"}`);
    return `at ${table.name}, ${placeOf(table, row)}${cells.length > 0 ? `, where ${cells.join(" and ")}` : ""}`;
  };

  const shaped = firm.filter(hasShape);
  for (const [at, first] of shaped.entries())
    for (const second of shaped.slice(at + 1))
      if (first.columns[0] === second.columns[0] && areOpposed(first, second, width))
        throw refusal(
          [first, second],
          `on any row whose ${first.columns[0]} changes, as ${atRow(source, 0, first.columns)}`,
        );

  const removed = firm.filter(removesColumns);
  for (const limit of all.filter(({ conditions }) => conditions)) {
    const ignoring = removed.find(({ columns }) => columns.some((name) => limit.columns.includes(name)));
    const row = Math.max(0, rowsInRegion(source, limit.conditions!).indexOf(1));
    if (ignoring)
      throw refusal(
        [ignoring, limit],
        `${atRow(source, row, limit.columns)}: one reads a column that the other ignores`,
      );
  }

  const found = findContradiction(firm.filter(limitsPrediction), width);
  if (!found || found === "unknown") return;
  const regions = found.rules.flatMap(regionOf);
  const columns = [...new Set(regions.map(({ column }) => column))];
  const carrying = shaped.filter(({ columns: [name] }) =>
    found.rules.some(({ reach, columns }) => reach && columns.includes(name!)),
  );
  const rules = [...found.rules, ...carrying];
  for (const table of tables.filter((each) => each !== undefined)) {
    const row = rowsInRegion(table, regions).indexOf(1);
    if (row >= 0) throw refusal(rules, atRow(table, row, columns));
  }
  const cells = columns.flatMap((name) => (found.cells[name] === undefined ? [] : [`${name} is ${found.cells[name]}`]));
  throw refusal(rules, `on a row where ${cells.join(" and ")}, though no table has one yet`);
}

/** Whether two rules on one column leave it no effect that both allow, or only none at all. */
function areOpposed(first: BoundRule, second: BoundRule, width: number): boolean {
  const sign = first.output === second.output ? 1 : width === 2 ? -1 : 0;
  if (sign === 0) return false;
  if (first.order)
    return String(first.order) !== String(second.order)
      ? !agreeInOrder(first, second, sign)
      : directionOf(first) !== sign * directionOf(second);
  const [own, other] = [kindOf(first).shape!(first), withSign(kindOf(second).shape!(second), sign)];
  const [low, high] = [
    Math.max(own.min ?? -Infinity, other.min ?? -Infinity),
    Math.min(own.max ?? Infinity, other.max ?? Infinity),
  ];
  return low > high || (low === 0 && high === 0 && own.min !== own.max && other.min !== other.max);
}

/** One column has one curve, so two orders must be the same, or the same backwards. */
const agreeInOrder = (first: BoundRule, second: BoundRule, sign: number): boolean =>
  String(first.order) === String(second.order?.toReversed()) && directionOf(first) === -sign * directionOf(second);
