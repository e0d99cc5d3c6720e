import type { Key } from "@shiftwise/core";
import type { EncodedRows } from "../encoding/encode.js";
import type { ModelParts } from "../prediction/parts.js";
import { isIgnoring, limitsPrediction } from "../rules/registry.js";
import { withRegionFeatures } from "../rules/rows.js";

/** One row's explanation: `base` and a value for each name add up to `output`. */
export interface Account {
  readonly base: number;
  readonly values: Float64Array;
  readonly output: number;
  /** For log-odds: whose they are. */
  readonly class?: string;
}

export interface Columns {
  /** The model's inputs, then any exposure, and then the columns that only its rules name. */
  readonly names: readonly string[];
  /** How many are inputs. */
  readonly players: number;
  /** For each feature, the place of its column. */
  readonly playerOf: readonly number[];
}

/** One thing that can be explained. `shown` is the class to explain, if the user chose one. */
export type Accountant = (
  parts: ModelParts,
  columns: Columns,
  key: Key,
  shown?: number,
) => (rows: EncodedRows) => Account[];

export function columnsOf({ encoder, rules, roles }: ModelParts): Columns {
  const inputs = encoder.columns.map(({ name }) => name);
  const ruled = rules.flatMap((rule) => (limitsPrediction(rule) || isIgnoring(rule) ? rule.columns : []));
  // The mark of a rule's region goes with the first input that the region names.
  const playerOf = withRegionFeatures(encoder.features, rules).map(({ column }) => {
    const own = inputs.includes(column) ? [column] : rules.find(({ label }) => label === column)!.columns;
    return Math.max(0, inputs.indexOf(own.find((name) => inputs.includes(name))!));
  });
  return {
    names: [...new Set([...inputs, ...(roles?.exposure ? [roles.exposure.column] : []), ...ruled])],
    players: inputs.length,
    playerOf,
  };
}
