import { createKey, deriveKey, type Matrix, refuseUnknown, rowOf, type Warning } from "@shiftwise/core";
import { columnOf, mean, upTo } from "@shiftwise/core/statistics";
import type { Table } from "@shiftwise/table";
import { tallyCells } from "../encoding/cell-warnings.js";
import { type EncodedRows, pickEncoded } from "../encoding/encode.js";
import { EXPOSURE } from "../encoding/roles.js";
import type { ModelParts } from "../prediction/parts.js";
import { encodeForPrediction, predictRows } from "../prediction/predict.js";
import { isIgnoring, limitsPrediction } from "../rules/registry.js";
import { withRegionFeatures } from "../rules/rows.js";
import { partsOf, type Rows, type TableModel, toTable } from "../table-model.js";
import { backgroundOf } from "./background.js";
import { meanLocation } from "./by-coalitions.js";
import { closeGap, type Game } from "./game.js";
import { ofBlend } from "./of-blend.js";
import { type Account, accountOf } from "./outputs.js";

export interface ExplainOptions {
  /** Decides the rows that are compared with, and the orders that are sampled. @default 0 */
  readonly seed?: number;
}

export interface Explanations {
  /** What the values are in: the label's unit, or the log-odds of a class. */
  readonly scale: "label" | "log-odds";
  /** The input columns, and then any that the model's rules ignore. */
  readonly names: readonly string[];
  /** `[rows, names]`: Shapley values. */
  readonly values: Matrix<Float64Array>;
  /** For each row. `base` and the row's values add up to `output`. */
  readonly base: Float64Array;
  readonly output: Float64Array;
  /** For each row, the class that is explained: the positive one of two, or else the predicted one. */
  readonly class?: readonly string[];
  /** Each column's mean absolute value over the rows, the largest first. */
  readonly columns: readonly { readonly name: string; readonly importance: number }[];
  readonly warnings: readonly Warning[];
}

/** Rows are explained together as long as one part's values, or the rows' features, come to no more than this. */
const VALUES_AT_ONCE = 2 ** 20;

/** Adds the row's exposure as one more player. With the rate it makes a product, whose two orders are averaged. */
function withExposure({ base, values, ...rest }: Account, multiple: number): Account {
  const rate = values.reduce((sum, each) => sum + each, base);
  const ofExposure = ((multiple - 1) * (rate + base)) / 2;
  return { ...rest, base, values: Float64Array.of(...values.map((value) => (value * (1 + multiple)) / 2), ofExposure) };
}

/** Gives a function that explains tables, so that all the chunks of one share their background. */
function explainerFor(parts: ModelParts, options: ExplainOptions = {}): (table: Table) => Explanations {
  const { seed = 0 } = refuseUnknown("explain", options, { seed: true });
  const { encoder, fitted, rules, roles, labels } = parts;
  const key = deriveKey(createKey(seed), "explain");
  const inputs = encoder.columns.map(({ name }) => name);
  const named = [
    ...inputs,
    ...(roles?.exposure ? [roles.exposure.column] : []),
    ...rules.flatMap((rule) => (limitsPrediction(rule) || isIgnoring(rule) ? rule.columns : [])),
  ];
  const names = [...new Set(named)];
  // The mark of a rule's region goes with the first input that the region names.
  const playerOf = withRegionFeatures(encoder.features, rules).map(({ column }) => {
    const own = inputs.includes(column) ? [column] : rules.find(({ label }) => label === column)!.columns;
    return Math.max(0, inputs.indexOf(own.find((name) => inputs.includes(name))!));
  });
  const background = backgroundOf(parts, key);
  const usual = meanLocation(fitted.predictor, background);
  const unlimited = { ...parts, rules: rules.filter(({ conditions }) => !conditions) };

  function accountsOf(rows: EncodedRows): Account[] {
    const game: Game = { x: rows.x, background, players: inputs.length, playerOf };
    const [found, predicted] = [ofBlend(fitted.stored, game, key), predictRows(parts, rows)];
    const without = unlimited.rules.length < rules.length ? predictRows(unlimited, rows) : undefined;
    return upTo(rows.x.rows).map((row) => {
      const own = accountOf(parts, game, found, usual, predicted, row);
      const account = roles?.exposure ? withExposure(own, rows.columns[EXPOSURE]![row]!) : own;
      const values = new Float64Array(names.length);
      values.set(account.values);
      // What a rule's region does to the output is owed to the columns that put the row there.
      const free =
        without &&
        accountOf(
          parts,
          game,
          found,
          usual,
          {
            ...without,
            ...(predicted.task === "classification" && { prediction: predicted.prediction }),
          } as typeof predicted,
          row,
        ).output;
      const marked = rules.flatMap(({ conditions, label, columns }) =>
        conditions && rows.columns[label]?.[row] === 1 ? columns : [],
      );
      const byRules = marked.length > 0 ? account.output - free! : 0;
      closeGap(values, account.output - byRules - account.base);
      for (const name of marked) values[names.indexOf(name)]! += byRules / marked.length;
      return { ...account, values };
    });
  }

  const size = Math.ceil(VALUES_AT_ONCE / Math.max(background.rows * inputs.length * fitted.width, background.cols));
  return (table) => {
    const { warnings, ...all } = encodeForPrediction(parts, table);
    const accounts = upTo(Math.ceil(table.rows / size)).flatMap((run) =>
      accountsOf(
        pickEncoded(
          all,
          upTo(Math.min(size, table.rows - run * size)).map((row) => run * size + row),
        ),
      ),
    );
    const values = { rows: table.rows, cols: names.length, data: new Float64Array(table.rows * names.length) };
    accounts.forEach((account, row) => rowOf(values, row).set(account.values));
    const output = Float64Array.from(accounts, (account) => account.output);
    return {
      ...{ scale: labels.task === "regression" ? "label" : "log-odds", names, values, output, warnings },
      // Where no column has any value, all that is left belongs to the base.
      base: Float64Array.from(accounts, (account) => (account.values.some(Boolean) ? account.base : account.output)),
      ...(labels.task === "classification" && { class: accounts.map((account) => account.class!) }),
      columns: names
        .map((name, at) => ({ name, importance: mean(columnOf(values, at).map(Math.abs)) || 0 }))
        .sort((first, second) => second.importance - first.importance),
    };
  };
}

/** Each row's Shapley values by input column. They need no training rows, and no row's depend on another row. */
export const explain = (model: TableModel, rows: Rows, options?: ExplainOptions): Promise<Explanations> =>
  new Promise((resolve) => resolve(explainerFor(partsOf(model), options)(toTable(rows))));

/** The same for a table that comes in chunks. Each chunk's importances are its own, and its warnings those of all rows so far. */
export function explainerOfChunks(model: TableModel, options?: ExplainOptions): (chunk: Table) => Explanations {
  const parts = partsOf(model);
  return explainerFor({ ...parts, encoder: parts.encoder.forChunks(), tally: tallyCells(parts) }, options);
}
