// NannyML's two estimates of a score without labels, written out from their descriptions.
import { fitTrees } from "@shiftwise/boost";
import { type Matrix, rowOf } from "@shiftwise/core";
import { fitEncoder, type Table, textColumn } from "@shiftwise/datasets";
import type { AmountPredictions, ClassPredictions } from "@shiftwise/pipeline";

/** Rows, and what a model that did not train on them predicted. */
export interface Predicted<Output> {
  readonly table: Table;
  readonly predictions: Output;
}

/** LightGBM's defaults. */
const NANNY = {
  members: 1,
  holdOut: 0,
  rounds: 100,
  rate: 0.1,
  leaves: 31,
  leastRows: 20,
  symmetric: false,
  ridge: 0,
  rowShare: 1,
};

/** The rising step function nearest to the outcomes, by pooling adjacent violators. */
export function isotonic(chances: readonly number[], outcomes: readonly number[]): (chance: number) => number {
  const blocks: { from: number; sum: number; rows: number }[] = [];
  for (const row of [...chances.keys()].sort((first, second) => chances[first]! - chances[second]!)) {
    let block = { from: chances[row]!, sum: outcomes[row]!, rows: 1 };
    for (let last = blocks.at(-1); last && last.sum / last.rows >= block.sum / block.rows; last = blocks.at(-1)) {
      blocks.pop();
      block = { from: last.from, sum: last.sum + block.sum, rows: last.rows + block.rows };
    }
    blocks.push(block);
  }
  return (chance) => {
    const { sum, rows } = blocks.findLast(({ from }) => from <= chance) ?? blocks[0]!;
    return sum / rows;
  };
}

/** Confidence-based estimation. For each later row: its predicted class's chance, once each class is calibrated on the reference. */
export function confidenceBased(
  reference: Predicted<ClassPredictions>,
  later: ClassPredictions,
  label: string,
): number[] {
  const [labels, { classes, probabilities }] = [textColumn(reference.table, label), reference.predictions];
  const calibrated = later.classes.map((name) => {
    const at = classes.indexOf(name);
    const chances = labels.map((_, row) => rowOf(probabilities, row)[at] ?? 0);
    return at < 0
      ? (chance: number): number => chance
      : isotonic(
          chances,
          labels.map((own) => Number(own === name)),
        );
  });
  return later.prediction.map((name, row) => {
    const own = Array.from(rowOf(later.probabilities, row), (chance, at) => calibrated[at]!(chance));
    return own[later.classes.indexOf(name)]! / own.reduce((sum, each) => sum + each) || 0;
  });
}

/** Direct loss estimation. For each later row: its squared error, by trees on the `inputs` and the prediction. */
export function directLoss(
  reference: Predicted<AmountPredictions>,
  later: Predicted<AmountPredictions>,
  { label, inputs }: { readonly label: string; readonly inputs: readonly string[] },
): number[] {
  const encoder = fitEncoder(reference.table, inputs);
  function featuresOf({ table, predictions }: Predicted<AmountPredictions>): Matrix {
    const { x } = encoder.encode(table);
    const data = Float32Array.from([...predictions.prediction].flatMap((own, row) => [...rowOf(x, row), own]));
    return { rows: x.rows, cols: x.cols + 1, data };
  }
  const y = textColumn(reference.table, label).map(
    (cell, row) => (Number(cell) - reference.predictions.prediction[row]!) ** 2,
  );
  const { mean } = fitTrees({ x: featuresOf(reference), y }, NANNY).predict(featuresOf(later));
  return Array.from(mean.data, (square) => Math.max(0, square));
}
