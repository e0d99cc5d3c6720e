import { InputError } from "@shiftwise/core";
import { matchName, type Table } from "@shiftwise/datasets";
import { fitTaming, tame } from "./inputs/taming.js";
import { type PreparedTable, prepareTable, type TableOptions } from "./prepare.js";
import { LEAST_LABELS } from "./training/folds.js";

/**
 * For a training table whose columns differ from the labelled target's. The model reads the target's columns, so its
 * labelled rows take the source's place, and the training table goes along as `foreign`. It still settles the classes.
 */
export function prepareAcross(whole: Table, options: TableOptions & { readonly labelledTarget: Table }): PreparedTable {
  const { label, task, domain, labelledTarget, target, knowledge, keepExtremeLabels } = options;
  const isIn = (table: Table, name: string): boolean => matchName(table?.columns ?? [], name) !== undefined;
  const named = [options.drop ?? []].flat();
  // A name that neither table has is refused with the training table's columns.
  const drop = named.filter((name) => isIn(whole, name) || !isIn(labelledTarget, name));
  const { source, encoder, labels, warnings } = prepareTable(whole, { label, task, domain, drop, keepExtremeLabels });
  const { x, y } = source;
  tame(fitTaming(x, encoder.features, labels.task === "regression" ? y : undefined), x, encoder.features, "source");

  const ownDrop = [...named, ...(domain === undefined ? [] : [domain])].filter((name) => isIn(labelledTarget, name));
  const own = prepareTable(labelledTarget, { label, target, knowledge, drop: ownDrop }, undefined, labels);
  if (own.source.y.length < LEAST_LABELS || new Set(own.source.y).size < 2)
    throw new InputError(
      "BAD_METHOD",
      `The method "hfa" learns the target's columns from ${labelledTarget.name} alone. Give it ${LEAST_LABELS} or more labelled rows, not all with one label.`,
    );
  return { ...own, foreign: { x, y }, warnings: [...warnings, ...own.warnings] };
}
