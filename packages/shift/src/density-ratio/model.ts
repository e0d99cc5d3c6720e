import { InputError, LEAST_PROBABILITY, type Matrix, toMatrix } from "@shiftwise/core";
import { restoreClassifier } from "../classifier/index.js";
import { isNumbers } from "../classifier/state.js";
import { kernelBetween } from "../kernel.js";
import { standardise } from "../scaling.js";
import { apply, eachBlock } from "../algebra.js";

/** constant + Σ coefficient × kernel, on rows less `centre` over `scale`. */
export interface KernelModel {
  readonly kind: "kernel";
  readonly centre: readonly number[];
  readonly scale: readonly number[];
  readonly centres: readonly (readonly number[])[];
  readonly bandwidth: number;
  readonly coefficients: readonly number[];
  readonly constant: number;
}

export type RatioModel =
  | KernelModel
  | { readonly kind: "flat" }
  | { readonly kind: "odds"; readonly classifier: Parameters<typeof restoreClassifier>[0] }
  | { readonly kind: "columns"; readonly columns: readonly number[]; readonly model: RatioModel };

export type Evaluate = (rows: Matrix) => Float64Array;

export function checkSaved(holds: boolean, what: string): void {
  if (!holds)
    throw new InputError("BAD_STATE", `The saved ratio has no valid ${what}. Give a fitted ratio's state unchanged.`);
}

export function takeColumns({ rows, cols, data }: Matrix, columns: readonly number[]): Matrix {
  const taken = new Float64Array(rows * columns.length);
  for (let row = 0, at = 0; row < rows; row++) for (const col of columns) taken[at++] = data[row * cols + col]!;
  return { rows, cols: columns.length, data: taken };
}

function kernelSum(model: KernelModel, cols: number): Evaluate {
  const { bandwidth, constant } = model;
  checkSaved(isNumbers(model.centre, cols), "centre");
  checkSaved(isNumbers(model.scale, cols) && model.scale.every((scale) => scale > 0), "scale");
  checkSaved(Array.isArray(model.centres) && model.centres.every((centre) => isNumbers(centre, cols)), "centres");
  checkSaved(isNumbers(model.coefficients, model.centres.length), "coefficients");
  checkSaved(isNumbers([bandwidth, bandwidth ** 2, bandwidth ** -2], 3) && bandwidth > 0, "bandwidth");
  checkSaved(Number.isFinite(constant), "constant");
  const scaling = { centre: Float64Array.from(model.centre), scale: Float64Array.from(model.scale) };
  const [centres, coefficients] = [toMatrix(model.centres), Float64Array.from(model.coefficients)];
  return (rows) => {
    const kernels = kernelBetween(standardise(rows, scaling), centres, bandwidth);
    return apply(kernels, coefficients).map((sum) => Math.max(0, constant + sum));
  };
}

function blockEvaluator(model: RatioModel, cols: number): Evaluate {
  switch (model?.kind) {
    case "flat":
      return ({ rows }) => new Float64Array(rows).fill(1);
    case "kernel":
      return kernelSum(model, cols);
    case "odds": {
      const classifier = restoreClassifier(model.classifier);
      return (rows) => {
        const { data } = classifier.probabilities(rows);
        checkSaved(data.length === 2 * rows.rows, "classifier of two classes");
        const chance = (at: number): number => Math.max(LEAST_PROBABILITY, data[at]!);
        return Float64Array.from({ length: rows.rows }, (_, row) => chance(2 * row + 1) / chance(2 * row));
      };
    }
    case "columns": {
      const { columns } = model;
      checkSaved(
        Array.isArray(columns) && columns.every((at) => Number.isInteger(at) && at >= 0 && at < cols),
        "columns",
      );
      const evaluate = blockEvaluator(model.model, columns.length);
      return (rows) => evaluate(takeColumns(rows, columns));
    }
    default:
      throw new InputError("BAD_STATE", "The saved ratio has no known model. Give a fitted ratio's state unchanged.");
  }
}

/** Checks a model of `cols` columns, and gives its function. */
export function evaluator(model: RatioModel, cols: number): Evaluate {
  const evaluate = blockEvaluator(model, cols);
  return (rows) => {
    const values = new Float64Array(rows.rows);
    eachBlock(rows, (block, from) => values.set(evaluate(block), from));
    return values;
  };
}
