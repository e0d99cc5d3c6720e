import type { EncodedColumn, Task } from "@shiftwise/datasets";
import { scaleOf } from "./inputs/odd-cells.js";
import { readsDomains } from "./methods/networks.js";
import type { PosteriorName } from "./posteriors.js";
import { partsOf, type TableModel } from "./table-model.js";

export interface ModelSummary {
  readonly task: Task;
  readonly label: string;
  readonly classes: readonly string[];
  readonly inputs: readonly EncodedColumn[];
  readonly posterior: PosteriorName;
  /** Whether `predict` can take each group of a column as a new domain. */
  readonly readsDomains: boolean;
  readonly rules: readonly string[];
  /** What the model takes off each of these columns before it predicts, in the column's own unit. */
  readonly offsets: readonly { readonly column: string; readonly offset: number }[];
}

/** What a model predicts, from what, and under which rules. */
export function inspectModel(fitted: TableModel): ModelSummary {
  const { encoder, model, rules, taming } = partsOf(fitted);
  const { task, label, classes } = fitted;
  return {
    task,
    label,
    classes,
    inputs: encoder.columns,
    posterior: model.posterior.spec!.kind as PosteriorName,
    readsDomains: readsDomains(model),
    rules: [...new Set(rules.map((rule) => rule.label))],
    offsets: taming.flatMap(({ feature, offset }) => {
      const { column } = encoder.features[feature]!;
      return offset === 0 ? [] : [{ column, offset: offset * scaleOf(encoder, column).deviation }];
    }),
  };
}
