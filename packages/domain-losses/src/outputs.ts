import { type Tensor, tf } from "@shiftwise/backend";
import { InputError } from "@shiftwise/core";
import type { Hypothesis, RawColumns } from "@shiftwise/nn";

/** The class or label column that a rule is about: by default the second of two classes, or the only column. */
export function chooseOutput(h: Hypothesis, chosen: number | undefined, label: string): number {
  const isClass = h.task === "classification";
  const output = chosen ?? (h.width === (isClass ? 2 : 1) ? h.width - 1 : undefined);
  if (output !== undefined && Number.isInteger(output) && output >= 0 && output < h.width) return output;
  throw new InputError(
    "BAD_RULE",
    `The rule "${label}" must say which ${isClass ? "class" : "label column"} it is about. ` +
      `Set its "output" to a number from 0 to ${h.width - 1}.`,
  );
}

/** `[width]`: 1 for one output, and 0 for the rest. */
export function indicator({ width }: Hypothesis, output: number): Tensor {
  return tf.tensor1d(Array.from({ length: width }, (_, at) => Number(at === output)));
}

/** `[n, width]`, without units: probabilities, or means in standard deviations of the label. */
export function unitFree(h: Hypothesis, x: Tensor): Tensor {
  return h.task === "classification" ? h(x) : h.logits(x);
}

export function rawColumn(columns: RawColumns, name: string, label: string): RawColumns[string] {
  if (Object.hasOwn(columns, name)) return columns[name]!;
  throw new InputError(
    "UNKNOWN_COLUMN",
    `The rule "${label}" reads the raw column "${name}". Give it under "columns" with every set of rows, as NaN ` +
      "where it is not known.",
  );
}
