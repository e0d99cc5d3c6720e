// The exposure and the weight: columns that are neither inputs nor the label.
import { InputError, type Warning } from "@shiftwise/core";
import { mean, upTo } from "@shiftwise/core/statistics";
import { findColumn, matchName, selectRows, type Table } from "@shiftwise/datasets";
import { type ModelParts, readRole, type Roles, type RuledRows, WEIGHT } from "@shiftwise/model/parts";

export interface RoleOptions {
  /** A column that the label is in proportion to, such as years insured. `predict` then needs it too. */
  readonly exposure?: string;
  /** A column that says how much each row counts in training, selection, calibration and scores. */
  readonly weight?: string;
}

/** The columns, as the header spells them. A model to go on from keeps its exposure, and its weights if the table has them. */
export function findRoles(table: Table, options: RoleOptions, start?: ModelParts): RoleOptions {
  const { exposure: had, weight: hadWeight } = start?.roles ?? {};
  const { exposure = had?.column, weight = hadWeight && matchName(table.columns, hadWeight) } = options;
  const found = {
    exposure: exposure === undefined ? undefined : findColumn(table, exposure, "the exposure"),
    weight: weight === undefined ? undefined : findColumn(table, weight, "the weight"),
  };
  if (start && found.exposure !== (had && matchName(table.columns, had.column)))
    throw new InputError(
      "BAD_OPTION",
      `The model given by --from has ${had ? `the exposure "${had.column}"` : "no exposure"}. Leave out --exposure, or fit anew.`,
    );
  return found;
}

/** Rows of weight 0 are left out before anything is learned from them. A table that lacks the column keeps all. */
export function withoutWeightless<Rows extends { table: Table; y: Float64Array; warnings: Warning[] }>(
  rows: Rows,
  weight?: string,
): Rows {
  const { table, y } = rows;
  if (weight === undefined || matchName(table.columns, weight) === undefined) return rows;
  const weights = readRole(table, weight, "weight");
  const kept = upTo(y.length).filter((row) => weights[row]! > 0);
  if (kept.length === 0)
    throw new InputError("BAD_WEIGHTS", `No labelled row of ${table.name} has a weight above 0. Give some rows one.`);
  return kept.length === y.length
    ? rows
    : { ...rows, table: selectRows(table, kept), y: Float64Array.from(kept, (row) => y[row]!) };
}

export function settleRoles(table: Table, { exposure, weight }: RoleOptions, start?: ModelParts): Roles | undefined {
  if (exposure === undefined && weight === undefined) return undefined;
  const own =
    exposure === undefined ? undefined : { column: exposure, mean: mean(readRole(table, exposure, "exposure")) };
  return { exposure: start?.roles?.exposure ?? own, weight };
}

/** The rows with their weights, scaled to average 1, if their table has the column. */
export function withWeightsOf<Rows extends RuledRows>(rows: Rows, table: Table, { weight }: Roles = {}): Rows {
  if (weight === undefined || matchName(table.columns, weight) === undefined) return rows;
  const weights = readRole(table, weight, "weight");
  const usual = mean(weights);
  return usual > 0 ? { ...rows, columns: { ...rows.columns, [WEIGHT]: weights.map((each) => each / usual) } } : rows;
}
