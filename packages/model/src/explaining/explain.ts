import { createKey, deriveKey, InputError, type Matrix, refuseUnknown, rowOf, type Warning } from "@shiftwise/core";
import { columnOf, mean, upTo } from "@shiftwise/core/statistics";
import type { Table } from "@shiftwise/table";
import { tallyCells } from "../encoding/cell-warnings.js";
import { pickEncoded } from "../encoding/encode.js";
import type { ModelParts } from "../prediction/parts.js";
import { encodeForPrediction } from "../prediction/predict.js";
import { partsOf, type Rows, type TableModel, toTable } from "../table-model.js";
import { columnsOf } from "./account.js";
import { ofDoubt, ofUnfamiliar } from "./of-doubt.js";
import { ofPrediction } from "./of-prediction.js";

export interface ExplainOptions {
  /** What to explain. `doubt` is the output `epistemic`. @default "prediction" */
  readonly of?: "prediction" | "doubt" | "unfamiliar";
  /** The class whose log-odds are explained. @default the positive one of two, or else each row's predicted one */
  readonly class?: string;
  /** Decides the rows that are compared with, and the orders that are sampled. @default 0 */
  readonly seed?: number;
}

export interface Explanations {
  /** What the values are in. */
  readonly scale: "label" | "log-odds" | "nats" | "unfamiliar";
  /** The input columns, then any exposure, and then the columns that only rules name. */
  readonly names: readonly string[];
  /** `[rows, names]`. */
  readonly values: Matrix<Float64Array>;
  /** For each row. `base` and the row's values add up to `output`. */
  readonly base: Float64Array;
  readonly output: Float64Array;
  /** For log-odds: each row's class. */
  readonly class?: readonly string[];
  /** The mean size of each column's values, the largest first, and their mean with its sign. */
  readonly columns: readonly { readonly name: string; readonly importance: number; readonly mean: number }[];
  readonly warnings: readonly Warning[];
}

/** Each with its scale for amounts and for classes. */
const EXPLAINED = {
  prediction: { accountant: ofPrediction, regression: "label", classification: "log-odds" },
  doubt: { accountant: ofDoubt, regression: "label", classification: "nats" },
  unfamiliar: { accountant: ofUnfamiliar, regression: "unfamiliar", classification: "unfamiliar" },
} as const;

/** Rows are explained together as long as their features, or their columns times the classes, come to no more than this. */
const VALUES_AT_ONCE = 2 ** 16;

function placeOfClass({ labels }: ModelParts, name?: string): number | undefined {
  const place = name === undefined ? undefined : labels.classIndex(name);
  if (name === undefined || place !== undefined) return place;
  const mend =
    labels.classes.length > 0
      ? `Give one of ${labels.classes.slice(0, 20).join(", ")}`
      : "It is an amount, so name none";
  throw new InputError("BAD_OPTION", `"${labels.column}" has no class "${name}". ${mend}.`);
}

function explainerFor(parts: ModelParts, options: ExplainOptions = {}): (table: Table) => Explanations {
  const {
    of = "prediction",
    seed = 0,
    class: named,
  } = refuseUnknown("explain", options, { of: true, class: true, seed: true });
  if (!Object.hasOwn(EXPLAINED, of))
    throw new InputError("BAD_OPTION", `of is ${JSON.stringify(of)}. Give ${Object.keys(EXPLAINED).join(", ")}.`);
  const [columns, scale] = [columnsOf(parts), EXPLAINED[of][parts.labels.task]];
  const accountsOf = EXPLAINED[of].accountant(
    parts,
    columns,
    deriveKey(createKey(seed), "explain"),
    placeOfClass(parts, named),
  );
  const { names, players, playerOf } = columns;
  const size = Math.ceil(VALUES_AT_ONCE / Math.max(players * parts.fitted.width, playerOf.length));
  return (table) => {
    const { warnings, ...all } = encodeForPrediction(parts, table);
    const runs = upTo(Math.ceil(table.rows / size)).map((run) =>
      upTo(Math.min(size, table.rows - run * size)).map((row) => run * size + row),
    );
    const accounts = runs.flatMap((rows) => accountsOf(pickEncoded(all, rows)));
    const values = { rows: table.rows, cols: names.length, data: new Float64Array(table.rows * names.length) };
    accounts.forEach((account, row) => rowOf(values, row).set(account.values));
    return {
      ...{ scale, names, values, warnings },
      output: Float64Array.from(accounts, (account) => account.output),
      // Where no column has any value, all that is left belongs to the base.
      base: Float64Array.from(accounts, (account) => (account.values.some(Boolean) ? account.base : account.output)),
      ...(scale === "log-odds" && { class: accounts.map((account) => account.class!) }),
      columns: names
        .map((name, at) => ({
          name,
          importance: mean(columnOf(values, at).map(Math.abs)) || 0,
          mean: mean(columnOf(values, at)) || 0,
        }))
        .sort((first, second) => second.importance - first.importance),
    };
  };
}

/** Splits each row's prediction or doubt among the input columns. It needs no training rows, and no row's values depend on another row. */
export const explain = (model: TableModel, rows: Rows, options?: ExplainOptions): Promise<Explanations> =>
  new Promise((resolve) => resolve(explainerFor(partsOf(model), options)(toTable(rows))));

/** The same for a table that comes in chunks. Each chunk's `columns` are its own, and its warnings those of all rows so far. */
export function explainerOfChunks(model: TableModel, options?: ExplainOptions): (chunk: Table) => Explanations {
  const parts = partsOf(model);
  return explainerFor({ ...parts, encoder: parts.encoder.forChunks(), tally: tallyCells(parts) }, options);
}
