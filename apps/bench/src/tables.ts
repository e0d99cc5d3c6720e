import { matchCells, selectRows, type Table } from "@shiftwise/datasets";
import type { ClassPredictions, TableModel } from "@shiftwise/pipeline";
import { logLoss, topLabelCalibrationError } from "@shiftwise/uncertainty";

export function rowsWhere(table: Table, column: string, value: string): Table {
  const matches = matchCells(table, column, { in: [value] });
  return selectRows(
    table,
    [...matches.keys()].filter((row) => matches[row] === 1),
  );
}

export interface BinaryOutcome {
  /** The predicted chance of the later class, and 1 where that is the truth. */
  readonly chances: Float64Array;
  readonly truth: Float64Array;
  readonly scores: { readonly accuracy: number; readonly logLoss: number; readonly calibrationError: number };
}

export async function scoreBinary(model: TableModel, test: Table): Promise<BinaryOutcome> {
  const { probabilities } = (await model.predict(test)) as ClassPredictions;
  const chances = probabilities.data.filter((_, at) => at % 2 === 1);
  const truth = matchCells(test, model.label, { in: [model.classes[1]!] });
  const scores = {
    accuracy: truth.filter((label, row) => Number(chances[row]! > 0.5) === label).length / test.rows,
    logLoss: logLoss(probabilities, truth),
    calibrationError: topLabelCalibrationError(probabilities, truth),
  };
  return { chances, truth, scores };
}
