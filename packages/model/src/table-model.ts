import { InputError, refuseUnknown } from "@shiftwise/core";
import { type Table, tableFromRecords, type Task } from "@shiftwise/table";
import { decodeModel, encodeModel } from "./file/model-file.js";
import { EVALUATE_OPTIONS, type EvaluateOptions, evaluateTable, type Evaluation } from "./scores/evaluate.js";
import type { ModelParts } from "./prediction/parts.js";
import { PREDICT_OPTIONS, type Predictions, type PredictOptions, predictTable } from "./prediction/predict.js";
import { firstRow, type Prediction } from "./prediction/records.js";
import { type Suggestions, suggestRows } from "./prediction/suggest.js";

/** One row, by column name. `null`, `undefined` and `NaN` are blanks. */
export type Row = Readonly<Record<string, unknown>>;
/** Records, or a table that `@shiftwise/datasets` has read. */
export type Rows = readonly Row[] | Table;

/** A fitted model. It finds its columns by name, and holds nothing that needs disposing. */
export interface TableModel {
  readonly task: Task;
  readonly label: string;
  /** Empty for regression. */
  readonly classes: readonly string[];
  /** The columns that rows must have. */
  readonly inputs: readonly string[];
  /** Gives an array for each output, with one value for each row. */
  predict(rows: Rows, options?: PredictOptions): Promise<Predictions>;
  /** The same for one record, at once and as one record. */
  predictOne(row: Row, options?: Omit<PredictOptions, "domain">): Prediction;
  evaluate(labelled: Rows, options?: EvaluateOptions): Promise<Evaluation>;
  /** Which rows of an unlabelled pool to label next. */
  suggest(pool: Rows, options: { readonly count: number }): Promise<Suggestions>;
  /** The model file. */
  toBytes(): Promise<Uint8Array>;
}

const PARTS = new WeakMap<TableModel, ModelParts>();

export function partsOf(model: TableModel): ModelParts {
  const parts = PARTS.get(model);
  if (parts) return parts;
  throw new InputError("BAD_OPTION", "That is not a fitted model. Give one from fitTable or loadModel.");
}

/** Anything that is no table goes to `tableFromRecords`, which says what is wrong with it. */
export const toTable = (rows: Rows): Table =>
  Array.isArray((rows as Partial<Table> | undefined)?.cells) ? (rows as Table) : tableFromRecords(rows as Row[]);

/** A method that returns a promise rejects it on bad input, and never throws. */
const promised = <Result>(work: () => Result): Promise<Result> => new Promise((resolve) => resolve(work()));

export function tableModel(parts: ModelParts): TableModel {
  const { task, column: label, classes } = parts.labels;
  const model: TableModel = {
    task,
    label,
    classes,
    inputs: [...new Set([...parts.encoder.features, parts.roles?.exposure ?? []].flat().map(({ column }) => column))],
    predict: (rows, options) =>
      promised(() => predictTable(parts, toTable(rows), refuseUnknown("predict", options, PREDICT_OPTIONS))),
    predictOne(row, options) {
      refuseUnknown("predictOne", options, { coverage: true, quantiles: true, sets: true, cost: true });
      return firstRow(predictTable(parts, tableFromRecords([row], "The row"), options));
    },
    evaluate: (rows, options) =>
      promised(() => evaluateTable(parts, toTable(rows), refuseUnknown("evaluate", options, EVALUATE_OPTIONS))),
    suggest: (pool, options) =>
      promised(() => suggestRows(parts, toTable(pool), refuseUnknown("suggest", options, { count: true })?.count)),
    toBytes: () => encodeModel(parts),
  };
  PARTS.set(model, parts);
  return model;
}

export interface LoadOptions {
  /** What errors call the file. */
  readonly name?: string;
}

/** Opens a model file of any version. */
export async function loadModel(
  bytes: Uint8Array | ArrayBuffer,
  { name = "The model file" }: LoadOptions = {},
): Promise<TableModel> {
  return tableModel(await decodeModel(bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : bytes, name));
}
