import { checkOption, InputError, takeAnyRows, takeRows, toAnyMatrix, toMatrix } from "@shiftwise/core";
import { mapValues, type TrainingData } from "@shiftwise/nn";

export interface BalanceOptions {
  /** The labelled target's part of the likelihood, up to 0.9. @default 0.5 */
  readonly share?: number;
}

const MAX_SHARE = 0.9;

/**
 * Repeats the labelled target rows until they carry about `share` of the likelihood, as in batches joined from both
 * domains. Otherwise each counts as one source row. A posterior takes the copies for evidence, and so doubts less.
 */
export function balanceLabelled(data: TrainingData, { share = 0.5 }: BalanceOptions = {}): TrainingData {
  const { source, labelledTarget } = data;
  if (checkOption("share", share, "fraction") > MAX_SHARE)
    throw new InputError("BAD_OPTION", `share is ${share}. Give at most ${MAX_SHARE}, or train on the target alone.`);
  if (!labelledTarget)
    throw new InputError("MISSING_STREAM", 'There are no labelled target rows to balance. Give "labelledTarget".');
  const x = toAnyMatrix(labelledTarget.x, "labelledTarget.x");
  const y = toMatrix(labelledTarget.y, "labelledTarget.y");
  const { weights, domains, columns } = labelledTarget;
  const copies = Math.round((toAnyMatrix(source.x, "source.x").rows * share) / (1 - share) / x.rows);
  const lengths = [
    y.rows,
    ...[weights, domains, ...Object.values(columns ?? {})].map((field) => field?.length ?? x.rows),
  ];
  // `fit` says what is wrong with rows that are empty or of unequal lengths.
  if (copies < 2 || x.rows === 0 || lengths.some((length) => length !== x.rows)) return data;

  const order = Int32Array.from({ length: copies * x.rows }, (_, at) => at % x.rows);
  const repeat = (values: ArrayLike<number>): Float64Array => Float64Array.from(order, (row) => values[row]!);
  return {
    ...data,
    labelledTarget: {
      x: takeAnyRows(x, order),
      y: takeRows(y, order),
      weights: weights && repeat(weights),
      domains: domains && repeat(domains),
      columns: columns && mapValues(columns, repeat),
    },
  };
}
