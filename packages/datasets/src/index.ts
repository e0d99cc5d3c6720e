export { parseNpz } from "./arrays/npz.js";
export { parseSvmlight, type SparseRows, type SvmlightOptions } from "./arrays/svmlight.js";
export {
  type EncodedColumn,
  type EncoderOptions,
  fitEncoder,
  type Gap,
  restoreEncoder,
  type TableEncoder,
} from "./encode/encoder.js";
export { formatCsv } from "./format-csv.js";
export { formatJsonLines } from "./format-json-lines.js";
export { covariateShift } from "./generators/covariate-shift.js";
export type { Domain, GeneratorOptions, ShiftedData } from "./generators/domains.js";
export { interleaved } from "./generators/interleaved.js";
export { priorShift } from "./generators/prior-shift.js";
export { conceptShift, rotatedMoons } from "./generators/rotations.js";
export { selectionBias } from "./generators/selection-bias.js";
export { type SpriteOptions, type Sprites, sprites, type SpriteShape } from "./generators/sprites.js";
export { addDecoy, type DecoyPatch, frameMask, type Images } from "./images/decoy.js";
export { parseIdx } from "./images/idx.js";
export { cropImages, resizeImages } from "./images/resize.js";
export { rotateImages } from "./images/rotate.js";
export { fitLabels, type LabelEncoder, restoreLabels } from "./labels/labels.js";
export type { Task } from "./labels/task.js";
export { LIMITS } from "./limits.js";
export type { ChunkedTable } from "./read/chunks.js";
export { parseCsv } from "./read/csv.js";
export { skippedRows } from "./read/empty-rows.js";
export { parseTable } from "./read/formats.js";
export type { ReadOptions } from "./read/options.js";
export { findColumn, matchName, textColumn } from "./table/columns.js";
export { checkTypedColumns, withTypes } from "./table/given-types.js";
export { type ColumnSummary, inspectTable, type TableSummary } from "./table/inspect.js";
export { tableFromRecords } from "./table/records.js";
export { type CellCondition, groupCells, matchCells } from "./table/select-by-value.js";
export { type ColumnType, type ColumnTypes, placeOf, selectRows, type Table } from "./table/table.js";
export { readSharedColumn, type SharedColumn } from "./table/shared-column.js";
