import { InputError } from "@shiftwise/core";
import { matchName, type Table } from "@shiftwise/datasets";
import { applyTransforms } from "@shiftwise/model/parts";
import { LEAST_LABELS } from "../data/folds.js";
import { inNoRule } from "../data/rows.js";
import { type PreparedTable, prepareTable, type TableOptions } from "../tables/prepare.js";
import { fitTransforms } from "../tables/transforms.js";
import { taskOf } from "../tasks/registry.js";
import { learnInBlocks, placed } from "./augment.js";
import type { Method } from "./method.js";

/**
 * For a training table whose columns differ from the labelled target's. The model reads the target's columns, so its
 * labelled rows take the source's place, and the training table goes along as `foreign`. It still settles the classes.
 */
function prepareAcross(whole: Table, options: TableOptions): PreparedTable {
  const { label, task, domain, labelledTarget, target, knowledge, keepExtremeLabels } = options;
  // The check of its needs refuses this case.
  if (!labelledTarget) return prepareTable(whole, options);
  const isIn = (table: Table, name: string): boolean => matchName(table?.columns ?? [], name) !== undefined;
  const named = [options.drop ?? []].flat();
  // A name that neither table has is refused with the training table's columns.
  const drop = named.filter((name) => isIn(whole, name) || !isIn(labelledTarget, name));
  const { source, encoder, labels, warnings } = prepareTable(whole, { label, task, domain, drop, keepExtremeLabels });
  const { x, y } = source;
  applyTransforms(fitTransforms(x, encoder.features, taskOf(labels).amounts(y)), x, encoder.features, "source");

  const ownDrop = [...named, ...(domain === undefined ? [] : [domain])].filter((name) => isIn(labelledTarget, name));
  const own = prepareTable(labelledTarget, { label, target, knowledge, drop: ownDrop }, undefined, labels);
  if (own.source.y.length < LEAST_LABELS || new Set(own.source.y).size < 2)
    throw new InputError(
      "BAD_METHOD",
      `The method "hfa" learns the target's columns from ${labelledTarget.name} alone. Give it ${LEAST_LABELS} or more labelled rows, not all with one label.`,
    );
  return { ...own, foreign: { x, y }, warnings: [...warnings, ...own.warnings] };
}

/**
 * Heterogeneous feature augmentation (Duan et al., 2012). A first layer on `[P x, x, 0]` and `[Q x, 0, x]` computes
 * nothing that one on `[x, 0]` and `[0, x]` cannot, so P and Q are left out. The tables share the later layers.
 */
const trainAcrossColumns: Method["train"] = (context, data, run) => {
  const { x, y } = data.foreign!;
  const block = data.features.length + 1;
  const width = block + x.cols + 1;
  return learnInBlocks(context, data, run, {
    width,
    copies: 1,
    source: { x, y, columns: inNoRule(data.source, x.rows) },
    widenSource: (rows) => placed(rows.x, width, block),
    widenTarget: (own) => placed(own, width),
  });
};

export const acrossColumns: Method = {
  needs: ["labelledTarget"],
  leavesSource: true,
  hasOtherLabels: true,
  isApartFromSource: true,
  prepare: prepareAcross,
  train: trainAcrossColumns,
};
