export { type EffectOptions, type WithEffects, withEffects } from "./encode/effects.js";
export {
  type EncodedColumn,
  type EncoderOptions,
  fitEncoder,
  type Gap,
  restoreEncoder,
  type TableEncoder,
} from "./encode/encoder.js";
export { fitLabels, type LabelEncoder, readAmounts, restoreLabels } from "./labels/labels.js";
export type { Task } from "./labels/task.js";
export { type ColumnSummary, inspectTable, type TableSummary } from "./query/inspect.js";
export { type CellCondition, groupCells, matchCells } from "./query/select-by-value.js";
export { readSharedColumn, type SharedColumn } from "./query/shared-column.js";
export { readTimes, type Times } from "./query/times.js";
export { findColumn, matchName, textColumn } from "./table/columns.js";
export { checkTypedColumns, withTypes } from "./table/given-types.js";
export { LIMITS } from "./table/limits.js";
export { tableFromRecords } from "./table/records.js";
export { type ColumnType, type ColumnTypes, placeOf, selectRows, type Table } from "./table/table.js";
