import { type BackendName, useBackend } from "@shiftwise/backend";
import { InputError } from "@shiftwise/core";
import type { Table, Task } from "@shiftwise/datasets";
import { evaluateTable, type Evaluation } from "./prediction/evaluate.js";
import { decodeModel, encodeModel } from "./model-file.js";
import { refuseUnknown } from "./options.js";
import type { TableModelParts } from "./parts.js";
import { PREDICT_OPTIONS, type Predictions, type PredictOptions, predictTable } from "./prediction/predict.js";
import { type Suggestions, suggestRows } from "./prediction/suggest.js";

/** A fitted model that takes tables. It finds its columns by name, and holds nothing that needs disposing. */
export interface TableModel {
  readonly task: Task;
  readonly label: string;
  /** Empty for regression. */
  readonly classes: readonly string[];
  /** The columns that a table must have. */
  readonly inputs: readonly string[];
  predict(table: Table, options?: PredictOptions): Promise<Predictions>;
  evaluate(labelled: Table, options?: PredictOptions): Promise<Evaluation>;
  /** Which rows of an unlabelled pool to label next. */
  suggest(pool: Table, options: { readonly count: number }): Promise<Suggestions>;
  /** The model file. */
  toBytes(): Promise<Uint8Array>;
}

const PARTS = new WeakMap<TableModel, TableModelParts>();

export function partsOf(model: TableModel): TableModelParts {
  const parts = PARTS.get(model);
  if (parts) return parts;
  throw new InputError("BAD_OPTION", "That is not a fitted model. Give one from fitTable or loadModel.");
}

export function tableModel(parts: TableModelParts): TableModel {
  const { task, column: label, classes } = parts.labels;
  const model: TableModel = {
    task,
    label,
    classes,
    inputs: [...new Set(parts.encoder.features.map(({ column }) => column))],
    async predict(table, options) {
      refuseUnknown("predict", options, PREDICT_OPTIONS);
      return predictTable(parts, table, options);
    },
    async evaluate(labelled, options) {
      refuseUnknown("evaluate", options, PREDICT_OPTIONS);
      return evaluateTable(parts, labelled, options);
    },
    async suggest(pool, options) {
      refuseUnknown("suggest", options, { count: true });
      return suggestRows(parts, pool, options.count);
    },
    toBytes: () => encodeModel(parts),
  };
  PARTS.set(model, parts);
  return model;
}

export interface LoadOptions {
  /** What errors call the file. */
  readonly name?: string;
  /** "auto" takes "wasm", since the timings are of training. @default the one in use, or "wasm" */
  readonly backend?: BackendName | "auto";
}

export async function loadModel(
  bytes: Uint8Array,
  { name = "The model file", backend }: LoadOptions = {},
): Promise<TableModel> {
  await useBackend(backend === "auto" ? "wasm" : backend);
  return tableModel(await decodeModel(bytes, name));
}
