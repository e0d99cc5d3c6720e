import { InputError, type Matrix, toMatrix } from "@shiftwise/core";
import { textColumn } from "@shiftwise/table";
import { type DataSet, findDataFile } from "./data-folders.js";
import { readUnpacked } from "./files.js";
import { readTable } from "./table-files.js";

/** The columns include the label, which comes last. */
const SHAPES = {
  concrete: { rows: 1030, cols: 9 },
  energy: { rows: 768, cols: 9 },
  yacht: { rows: 308, cols: 7 },
} as const;
const SPLITS = 20;
const SPLITS_FILE = "test-splits.json";

export type UciRegressionName = keyof typeof SHAPES;

export interface SplitRegression {
  readonly x: Matrix;
  readonly y: Float64Array;
  /** The test rows of each split, counted from 0. All other rows train. */
  readonly testRows: readonly (readonly number[])[];
}

/** A UCI set with the 20 splits of Hernández-Lobato and Adams (2015), from `NAME/` under `SHIFTWISE_DATA`. */
export async function loadUciRegression(name: UciRegressionName): Promise<SplitRegression> {
  if (!Object.hasOwn(SHAPES, name))
    throw new InputError("BAD_OPTION", `There is no set "${name}". Choose from ${Object.keys(SHAPES).join(", ")}.`);
  const set: DataSet = {
    title: `The UCI set ${name}`,
    folder: name,
    files: [`${name}.csv`, SPLITS_FILE],
    url:
      `https://github.com/yaringal/DropoutUncertaintyExps (UCI_Datasets/${name}/data: ` +
      "data.txt as CSV with a header, and the index_test files as one JSON list of lists)",
  };
  const { rows, cols } = SHAPES[name];
  const damaged = (path: string, wanted: string): InputError =>
    new InputError("DAMAGED_FILE", `${path} does not hold ${wanted}. Make it again from ${set.url}.`);

  const table = await readTable(findDataFile(set, `${name}.csv`));
  const columns = table.columns.map((column) => textColumn(table, column).map((cell) => Number(cell || NaN)));
  if (table.rows !== rows || columns.length !== cols || !columns.flat().every(Number.isFinite))
    throw damaged(table.name, `${rows} rows of ${cols} numbers`);

  const path = findDataFile(set, SPLITS_FILE);
  const testRows = parseSplits(await readUnpacked(path), rows);
  if (!testRows) throw damaged(path, `${SPLITS} lists of row numbers from 0 to ${rows - 1}`);
  const y = Float64Array.from(columns.pop()!);
  return { x: toMatrix(Array.from(y, (_, row) => columns.map((column) => column[row]!))), y, testRows };
}

function parseSplits(bytes: Uint8Array, rows: number): number[][] | undefined {
  const isRow = (row: number): boolean => Number.isInteger(row) && row >= 0 && row < rows;
  try {
    const splits = JSON.parse(new TextDecoder().decode(bytes)) as number[][];
    return splits.length === SPLITS && splits.every((split) => split.length > 0 && split.every(isRow))
      ? splits
      : undefined;
  } catch {
    return undefined;
  }
}
