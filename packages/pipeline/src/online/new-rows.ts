// The rows of a table that `update` can learn from, in the order of their time.
import { InputError, takeRows, type Matrix, type Warning } from "@shiftwise/core";
import { upTo } from "@shiftwise/core/statistics";
import { findColumn, placeOf, type Table, textColumn } from "@shiftwise/datasets";
import {
  type EncodedRows,
  encodeRows,
  labelledRows,
  memoryOf,
  type ModelParts,
  pickEncoded,
  placesAmong,
  readsDomains,
  timeColumnOf,
  timesIn,
} from "@shiftwise/model/parts";
import { outcomeOf } from "../scoring/outcomes.js";
import { findCopies } from "../tables/copies.js";
import { describeGrossLabels } from "../tables/gross-labels.js";
import { withoutWeightless, withWeightsOf } from "../tables/roles.js";
import { grossAmong, ofUnits } from "../update/odd-labels.js";
import { counted } from "../wording/words.js";
import { checksumsOf, unseenAmong } from "../tables/seen-rows.js";

export interface NewRows extends EncodedRows {
  readonly y: Float64Array;
  /** As the encoder gave them. */
  readonly raw: Matrix<Float32Array>;
  /** Each row's place among the model's seen domains, or −1. */
  readonly places: Float64Array;
}

export interface RowOptions {
  /** The column of dates or numbers that puts the rows in order. @default the model's, or else the table's own order */
  readonly time?: string;
  /** As for `predict`. Give it to both or to neither. */
  readonly domain?: string;
  /** Learns from gross labels too, which are otherwise named and left out. @default false */
  readonly keepExtremeLabels?: boolean;
}

export interface Intake {
  readonly rows: NewRows;
  /** Of all the rows that the model had not seen, those that are left out included. */
  readonly checksums: Int32Array;
  /** How many rows it had seen, and how many have a label that it cannot give. */
  readonly seen: number;
  readonly foreign: number;
  readonly warnings: readonly Warning[];
}

export const pickNew = (all: NewRows, rows: readonly number[]): NewRows => ({
  ...pickEncoded(all, rows),
  y: Float64Array.from(rows, (row) => all.y[row]!),
  raw: takeRows(all.raw, rows),
  places: Float64Array.from(rows, (row) => all.places[row]!),
});

/** A row with no time is taken to be from now. */
function inTimeOrder(parts: ModelParts, table: Table, given?: string): number[] {
  const column = timeColumnOf(parts, given);
  const times = column === undefined ? undefined : timesIn(parts, table, column).values;
  const timeOf = (row: number): number => (Number.isNaN(times?.[row]) ? Number.MAX_VALUE : (times?.[row] ?? 0));
  return upTo(table.rows).sort((first, second) => timeOf(first) - timeOf(second));
}

function placesIn(parts: ModelParts, table: Table, domain?: string): Float64Array {
  const column = domain === undefined ? undefined : findColumn(table, domain, "the domain");
  if (column !== undefined && readsDomains(parts.fitted))
    throw new InputError("BAD_OPTION", "A latent-domain model infers each domain as it predicts. Leave out --domain.");
  return column !== undefined && parts.domains
    ? placesAmong(parts.domains.names, table, column)
    : new Float64Array(table.rows).fill(-1);
}

export function takeIn(parts: ModelParts, whole: Table, { time, domain, keepExtremeLabels }: RowOptions): Intake {
  const { labels, encoder, roles, stats, fitted } = parts;
  if (whole.rows === 0) throw new InputError("EMPTY_TABLE", `${whole.name} has no rows. Give some that have labels.`);
  const { table, y, warnings } = withoutWeightless(labelledRows(whole, labels), roles?.weight);
  const { warnings: ofCells, ...encoded } = withWeightsOf(encodeRows(parts, table), table, roles);
  const { x: raw, gaps } = encoder.encode(table);
  const own = checksumsOf(raw, y, encoder, stats.time?.feature);
  for (const row of gaps.find(({ features }) => features[0] === stats.time?.feature)?.rows ?? [])
    raw.data[row * raw.cols + stats.time!.feature] = own.times![row] = stats.time!.end;
  // More rows may repeat than chance explains, as when two exports overlap.
  const hasCopies = findCopies(raw, labels.task === "regression" ? y : undefined, []) !== undefined;
  const { rows: unseen, earlier } = unseenAmong(memoryOf(parts).seen, own, inTimeOrder(parts, table, time), hasCopies);
  const all = { ...encoded, y, raw, places: placesIn(parts, table, domain) };

  // A class that training never saw is −1, and some families have no amounts below 0.
  const hasNegatives = labels.task === "regression" && !fitted.family.distribution!.shape.support;
  const foreign = hasNegatives ? [] : unseen.filter((row) => y[row]! < 0);
  const usable = hasNegatives ? unseen : unseen.filter((row) => y[row]! >= 0);
  const outcome = usable.length > 0 ? outcomeOf(fitted, pickNew(all, usable)) : undefined;
  const gross = new Set(outcome && !keepExtremeLabels ? grossAmong(parts, outcome).map((at) => usable[at]!) : []);
  const ofForeign = (row: number): string =>
    `${table.name} has ${counted(foreign.length, "label")} that the model cannot give, such as ` +
    `"${textColumn(table, labels.column)[row]}" at ${placeOf(table, row)}. Such rows are left out. Correct them, or fit anew.`;
  const ofEarlier =
    `${table.name} has ${counted(earlier, "row")} from before the end of the training rows. Such rows count as seen. ` +
    "If the model was not trained on them, give them to fit --from, or fit anew.";
  return {
    rows: pickNew(
      all,
      usable.filter((row) => !gross.has(row)),
    ),
    checksums: Int32Array.from(unseen, (row) => own.checksums[row]!),
    seen: table.rows - unseen.length,
    foreign: foreign.length,
    warnings: [
      ...warnings,
      ...(unseen.length > 0 ? ofCells : []),
      ...(earlier > 0 ? [{ code: "EARLIER_ROWS", message: ofEarlier }] : []),
      ...(foreign.length > 0 ? [{ code: "FOREIGN_LABELS", message: ofForeign(foreign[0]!) }] : []),
      ...(gross.size > 0 ? [describeGrossLabels(table, labels.column, y, [...gross])] : []),
      ...(outcome ? ofUnits(`${table.name}: "${labels.column}"`, outcome) : []),
    ],
  };
}
