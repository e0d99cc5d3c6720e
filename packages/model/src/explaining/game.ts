// Shapley values of one part of a model, and how they pass through the steps that join the parts.
import type { Matrix } from "@shiftwise/core";

/** Each input column is a player, who brings its features from the row in place of a background row's. */
export interface Game {
  readonly x: Matrix<Float32Array>;
  readonly background: Matrix<Float32Array>;
  readonly players: number;
  /** For each feature. */
  readonly playerOf: readonly number[];
}

export interface Attribution {
  readonly width: number;
  /** `[rows, background rows, players, width]`. Over the players they add up to `own − others`. */
  readonly values: Float64Array;
  /** `[rows, width]` and `[background rows, width]`: the part's outputs. */
  readonly own: Float64Array;
  readonly others: Float64Array;
}

/** Calls `use` for each row, background row and output, with the place of the first player's value. */
export function eachPair(
  { x, background, players }: Game,
  { width, own, others }: Omit<Attribution, "values">,
  use: (first: number, own: number, other: number) => void,
): void {
  for (let row = 0, pair = 0; row < x.rows; row++)
    for (let other = 0; other < background.rows; other++, pair++)
      for (let output = 0; output < width; output++)
        use(pair * players * width + output, own[row * width + output]!, others[other * width + output]!);
}

export function weightedSum(parts: readonly (readonly [Attribution, number])[]): Attribution {
  const sum = (field: "values" | "own" | "others"): Float64Array =>
    parts[0]![0][field].map((_, at) => parts.reduce((all, [part, weight]) => all + weight * part[field][at]!, 0));
  return { width: parts[0]![0].width, values: sum("values"), own: sum("own"), others: sum("others") };
}

/** Through a smooth function, by its mean slope between each row and each background row (Chen et al., 2022). */
export function through(game: Game, inner: Attribution, change: (value: number) => number): Attribution {
  const values = inner.values.slice();
  eachPair(game, inner, (first, own, other) => {
    const step = Math.abs(own - other) > 1e-9 ? own - other : 1e-9;
    const slope = (change(other + step) - change(other)) / step;
    for (let player = 0; player < game.players; player++) values[first + player * inner.width]! *= slope;
  });
  return { ...inner, values, own: inner.own.map(change), others: inner.others.map(change) };
}

/** Makes the values add up to `total`. Each takes of the gap in proportion to its size, so a 0 stays a 0. */
export function closeGap(values: Float64Array, total: number): void {
  const [sum, size] = [
    values.reduce((all, each) => all + each, 0),
    values.reduce((all, each) => all + Math.abs(each), 0),
  ];
  if (size > 0) values.forEach((value, at) => (values[at]! += ((total - sum) * Math.abs(value)) / size));
}
