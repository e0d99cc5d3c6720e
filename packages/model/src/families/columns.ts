import type { Predicted } from "./family.js";

export type Cell = string | number | readonly string[];

export interface OutputColumn {
  readonly name: string;
  readonly at: (row: number) => Cell;
  /** True for the label's own values, whose last digits may matter since a label may have a large offset. */
  readonly isExact?: boolean;
}

/** What `predict` writes for each row, in order. */
export function outputColumns(
  predicted: Predicted & { readonly unfamiliar: Float64Array; readonly decision?: readonly string[] },
): OutputColumn[] {
  const column = (name: string, values: ArrayLike<Cell>, isExact = false): OutputColumn => ({
    name,
    at: (row) => values[row]!,
    isExact,
  });
  const [epistemic, last] = [column("epistemic", predicted.epistemic), column("unfamiliar", predicted.unfamiliar)];
  if (predicted.task === "regression") {
    const exact = (["prediction", "lower", "upper"] as const).map((name) => column(name, predicted[name], true));
    const { aleatoric, chanceOfZero, quantiles = [] } = predicted;
    return [
      ...[...exact, epistemic, column("aleatoric", aleatoric), last],
      ...(chanceOfZero ? [column("p_zero", chanceOfZero)] : []),
      ...quantiles.map(({ level, values }) => column(`q_${level}`, values, true)),
    ];
  }
  const { classes, prediction, probabilities, set, entropy } = predicted;
  const chances = classes.map((name, at) => ({
    name: `p_${name}`,
    at: (row: number) => probabilities.data[row * classes.length + at]!,
  }));
  return [
    column("prediction", prediction),
    ...chances,
    column("set", set),
    column("entropy", entropy),
    epistemic,
    last,
    ...(predicted.decision ? [column("decision", predicted.decision)] : []),
  ];
}
