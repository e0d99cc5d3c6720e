import { InputError } from "@shiftwise/core";
import type { Hypothesis } from "@shiftwise/nn";

/** A table's column by name, or one column of `x` by its index from 0. */
export type Column = string | number;

/** The indices in `x` of everything that encodes a column. `label` names the rule in errors. */
export function featuresOf({ inputs: { features } }: Hypothesis, column: Column, label: string): number[] {
  const found = features.flatMap((feature, at) => (column === at || column === feature.column ? [at] : []));
  if (found.length > 0) return found;
  const known = [...new Set(features.map((feature) => feature.column))];
  const mend =
    typeof column === "number"
      ? `Give an index from 0 to ${features.length - 1}.`
      : `The inputs are ${known.slice(0, 20).join(", ")}${known.length > 20 ? ", …" : ""}. ` +
        'Name one of them, or pass the names to fit as "features".';
  throw new InputError(
    "UNKNOWN_COLUMN",
    `The rule "${label}" names ${JSON.stringify(column)}, which is no input. ${mend}`,
  );
}
