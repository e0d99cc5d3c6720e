// What a reader of some file format needs to build a table.
export { ColumnSurvey } from "./cells/column-survey.js";
export { spellDate } from "./cells/date.js";
export { likelyDecimals } from "./cells/decimal-mark.js";
export { missingCells } from "./cells/missing.js";
export { readNumbers } from "./cells/number-column.js";
export { isNumber, spellNumber } from "./cells/number.js";
export { shortened } from "./cells/same-number.js";
export { remembering } from "./cells/tally.js";
export { columnAt, notationOf } from "./table/columns.js";
export { checkTypeNames, typesAmong } from "./table/given-types.js";
export { checkLimit } from "./table/limits.js";
export { counted, quote, quoteList } from "./table/messages.js";
export { cellAt, type PackedText, TextPacker, unpack } from "./table/packed-text.js";
export { fold } from "./table/spelling.js";
export { isNested, toCell } from "./table/stored-value.js";
export type { ColumnNotation, EmptyRows, StoredTime } from "./table/table.js";
