import { refuseUnknown, type Warning } from "@shiftwise/core";
import type { PredictOptions, TableModel } from "@shiftwise/model";
import { checkPredictOptions, partsOf, PREDICT_OPTIONS, readCosts } from "@shiftwise/model/parts";
import { amountOutputs } from "./doubt/intervals.js";
import type { Outputs } from "./doubt/outputs.js";
import { classOutputs } from "./doubt/sets.js";
import { encodeRows } from "./encoding/encode.js";
import { inputColumns } from "./encoding/inputs.js";
import type { CellType } from "./encoding/regions.js";
import { inChunks } from "./graph/chunks.js";
import { concat, Value } from "./graph/value.js";
import { writeGraph } from "./graph/write.js";

/** An input or an output of the graph. Its shape is `[n, 1]`. */
export interface OnnxColumn {
  readonly name: string;
  readonly type: "double" | "string";
}

export interface OnnxInput extends OnnxColumn {
  /** The table's column. It is the name too, unless an output has that name. */
  readonly column: string;
  /** What to give it, in words. */
  readonly about: string;
}

export interface OnnxModel {
  /** The `.onnx` file. */
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly inputs: readonly OnnxInput[];
  /** As `predict` names its columns. */
  readonly outputs: readonly OnnxColumn[];
  readonly warnings: readonly Warning[];
}

const ABOUT: Readonly<Record<CellType, string>> = {
  number: "a number, or nan",
  date: 'a date such as 2024-01-31 or 2024-01-31T13:45:00Z, or ""',
  boolean: 'yes or no, true or false, 1 or 0, or ""',
  category: 'a category, or ""',
  text: 'a text, or ""',
};

/** A chunk holds every draw's outputs for each way of filling its rows, so many classes get fewer rows. */
const chunkRows = (width: number): number => Math.max(16, Math.min(512, Math.floor(2048 / width)));

/** One graph from raw columns to what `model.predict` gives with these options. It throws `NOT_EXPORTABLE` if it cannot. */
export function exportOnnx(model: TableModel, options: PredictOptions = {}): OnnxModel {
  const parts = partsOf(model);
  refuseUnknown("exportOnnx", options, PREDICT_OPTIONS);
  checkPredictOptions(parts, options);
  const { coverage = 0.9, cost, domain } = options;
  const columns = inputColumns(parts, domain);
  const given = new Map(
    [...columns].map(([name, { type }]) => [
      name,
      new Value({ inputs: [], loops: 0 }, type === "number" ? "double" : "string"),
    ]),
  );
  let named: Outputs = {};
  const values = inChunks(given, chunkRows(parts.fitted.width), (chunk) => {
    const rows = encodeRows(parts, chunk, columns, domain);
    named = (model.task === "regression" ? amountOutputs : classOutputs)(parts, rows, options);
    const all = Object.values(named).map((own) => (own instanceof Value ? own : own.places));
    const isFinite = concat(all.filter(({ type }) => type === "double"))
      .mul(0)
      .sum()
      .equals(0);
    chunk.refuse(isFinite.not(), "The prediction overflows. Check the row for a huge value or a wrong unit.");
    return all;
  });

  const outputs = Object.entries(named).map(([name, own], at) => ({
    name,
    value: own instanceof Value ? values[at]! : own.spell(values[at]!),
  }));
  const unused = (name: string): string => (columns.has(name) ? unused(`input_${name}`) : name);
  const inputs = [...columns].map(([column, { type }]) => ({
    ...{ name: Object.hasOwn(named, column) ? unused(column) : column, column },
    ...{ about: ABOUT[type], value: given.get(column)! },
  }));
  const metadata = {
    label: model.label,
    task: model.task,
    classes: JSON.stringify(model.classes),
    coverage: `${coverage}`,
  };
  const described = <Port extends { value: Value }>({
    value,
    ...rest
  }: Port): Omit<Port, "value"> & Pick<OnnxColumn, "type"> => ({
    ...rest,
    type: value.type as OnnxColumn["type"],
  });
  return {
    bytes: writeGraph({ inputs, outputs, metadata }),
    inputs: inputs.map(described),
    outputs: outputs.map(described),
    warnings: cost ? readCosts(cost, parts.labels).warnings : [],
  };
}
