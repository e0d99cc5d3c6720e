import { createKey, type Matrix, type Warning } from "@shiftwise/core";
import { upTo } from "@shiftwise/core/statistics";
import {
  fitEncoder,
  groupCells,
  type LabelEncoder,
  matchName,
  type Table,
  type TableEncoder,
  withEffects,
  withTypes,
} from "@shiftwise/datasets";
import type { Rule } from "@shiftwise/domain-losses";
import { kindOf } from "@shiftwise/model/parts";
import { dealt } from "../data/folds.js";
import { withOrderedCategories } from "../rules/order.js";
import { taskOf } from "../tasks/registry.js";
import { findGroups } from "./groups.js";

interface Inputs {
  readonly table: Table;
  readonly y: Float64Array;
  readonly labels: LabelEncoder;
  readonly inputs: readonly string[];
  readonly rules: readonly Rule[];
  readonly target?: Table;
  readonly domain?: string;
}

export interface SourceEncoder {
  readonly encoder: TableEncoder;
  /** The source's values of each `effect` feature. */
  readonly crossFitted?: readonly Float64Array[];
  readonly warnings: readonly Warning[];
}

const FOLDS = 10;
/** That get an effect each. */
const MOST_CLASSES = 100;

/** A column that a rule orders is read as categories, whatever its cells look like. */
export function encoderFor(given: Inputs): SourceEncoder {
  const { table, y, labels, inputs, rules } = given;
  const ordered = rules.flatMap(({ order, columns }) => (order ? (matchName(table.columns, columns[0]!) ?? []) : []));
  const typed =
    ordered.length > 0 ? withTypes(table, Object.fromEntries(ordered.map((name) => [name, "category"]))) : table;
  // A prediction that follows the weekday or the month cannot keep rising with the date.
  const trendOnly = rules.flatMap((rule) => (kindOf(rule).about === "slopes" && !rule.order ? rule.columns : []));
  const { encoder, warnings } = withOrderedCategories(fitEncoder(typed, inputs, { labels: y, trendOnly }), rules);
  const options = {
    // The second of two classes says what the first does.
    targets: () => taskOf(labels).asNumbers(y, labels.classes.length === 2 ? 1 : MOST_CLASSES),
    folds: () => dealt(table.rows, FOLDS, createKey(0), unitsOf(given, encoder)),
  };
  return {
    ...withEffects(
      encoder,
      table,
      inputs.filter((name) => !ordered.includes(name)),
      options,
    ),
    warnings,
  };
}

/** The rows that trials will hold out together. An effect must be learned without them too, or it would flatter those trials. */
function unitsOf({ table, y, labels, target, domain }: Inputs, encoder: TableEncoder): Float64Array | undefined {
  const domains = domain === undefined ? undefined : groupCells(table, domain);
  if (domains && domains.groups > 1) return domains.ids;
  if (encoder.features.length === 0) return undefined;
  const source = { table, y, x: encoder.encode(table).x };
  return findGroups({ source, target, encoder, labels, counters: [], hasDomains: false })?.ids;
}

/** Writes the source's own effects into `x`, in place of those that each row's label went into. */
export function withCrossFitted(
  x: Matrix<Float32Array>,
  { features }: TableEncoder,
  crossFitted: readonly ArrayLike<number>[] = [],
): Matrix<Float32Array> {
  const effects = upTo(features.length).filter((at) => features[at]!.role === "effect");
  crossFitted.forEach((values, at) => {
    for (let row = 0; row < x.rows; row++) x.data[row * x.cols + effects[at]!] = values[row]!;
  });
  return x;
}
