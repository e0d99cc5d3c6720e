export { parseNpz } from "./arrays/npz.js";
export { parseSvmlight, type SparseRows, type SvmlightOptions } from "./arrays/svmlight.js";
export {
  type CellCondition,
  checkTypedColumns,
  type ColumnSummary,
  type ColumnType,
  type ColumnTypes,
  type EncodedColumn,
  type EncoderOptions,
  findColumn,
  fitEncoder,
  fitLabels,
  type Gap,
  groupCells,
  inspectTable,
  type LabelEncoder,
  LIMITS,
  matchCells,
  matchName,
  placeOf,
  readSharedColumn,
  readTimes,
  restoreEncoder,
  restoreLabels,
  selectRows,
  type SharedColumn,
  type Table,
  type TableEncoder,
  tableFromRecords,
  type TableSummary,
  type Task,
  textColumn,
  type Times,
  withEffects,
  withTypes,
} from "@shiftwise/table";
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
export type { ChunkedTable } from "./read/chunks.js";
export { parseCsv } from "./read/csv.js";
export { skippedRows } from "./read/empty-rows.js";
export { parseTable } from "./read/formats.js";
export type { ReadOptions } from "./read/options.js";
