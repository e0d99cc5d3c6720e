import { toMatrix } from "@shiftwise/core";
import { EXPOSURE, WEIGHT } from "@shiftwise/model/parts";
import type { TrainingData } from "@shiftwise/nn";

/** A method may make rows, which have NaN for these. */
const orOne = (values: ArrayLike<number>, row: number): number => values[row]! || 1;

function withRoles<Rows extends TrainingData["source"]>(rows: Rows): Rows {
  const { [EXPOSURE]: exposure, [WEIGHT]: given, ...columns } = rows.columns ?? {};
  if (!exposure && !given) return rows;
  if (!rows.y) return { ...rows, columns };
  const { rows: count, data: labels } = toMatrix(rows.y, "y");
  const paired = (at: number): number => (at % 2 === 0 ? labels[at / 2]! : orOne(exposure!, (at - 1) / 2));
  return {
    ...{ ...rows, columns },
    ...(exposure && { y: { rows: count, cols: 2, data: new Float64Array(2 * count).map((_, at) => paired(at)) } }),
    ...(given && { weights: new Float64Array(count).map((_, row) => orOne(given, row) * (rows.weights?.[row] ?? 1)) }),
  };
}

/** The rows as a likelihood takes them: the user's weights join a method's, and the exposure stands beside the label. */
export function forTraining(data: TrainingData): TrainingData {
  const { source, target, labelledTarget } = data;
  return {
    ...data,
    source: withRoles(source),
    ...(target && { target: withRoles(target) }),
    ...(labelledTarget && { labelledTarget: withRoles(labelledTarget) }),
  };
}
