import { shapleyValues } from "@shiftwise/boost/forest";
import type { Matrix, Safetensors } from "@shiftwise/core";
import type { Predictor } from "../predictors/predictor.js";
import { treeColumnsOf } from "../predictors/tree-columns.js";
import { forestNamed, type Tail, type TreesDescription } from "../predictors/trees.js";
import { meanLocation } from "./by-coalitions.js";
import type { Attribution, Game } from "./game.js";

/** Exact, for the trees that `predictor` was read from. Each straight tail is one column's alone. */
export function ofTrees(predictor: Predictor, { tensors, metadata }: Safetensors, game: Game): Attribution {
  const { x, background, players, playerOf } = game;
  const description = JSON.parse(metadata.trees!) as TreesDescription;
  const [{ columns, tails, isBinary }, forest] = [description, forestNamed("forest", description, tensors)];
  const { members, outputs } = forest;
  const [own, others] = [treeColumnsOf(columns, x), treeColumnsOf(columns, background)];
  const ofColumn = columns.map(({ features }) => playerOf[features[0]!]!);
  const scores = shapleyValues(forest, own, others, { count: players, ofColumn });
  function past({ column, side, edge }: Tail, { cols, data }: Matrix, row: number): number {
    const gap = data[row * cols + column]! - edge;
    return side * gap > 0 ? gap : 0;
  }
  for (const tail of tails)
    for (let row = 0, pair = 0; row < x.rows; row++)
      for (let other = 0; other < background.rows; other++, pair++) {
        const [first, gap] = [
          (pair * players + ofColumn[tail.column]!) * outputs,
          past(tail, own, row) - past(tail, others, other),
        ];
        if (gap !== 0) tail.slopes.forEach((slope, at) => (scores[first + (at % outputs)]! += (slope * gap) / members));
      }
  return {
    width: isBinary ? 2 : outputs,
    values: isBinary ? new Float64Array(2 * scores.length).map((_, at) => (at % 2) * scores[at >> 1]!) : scores,
    own: meanLocation(predictor, x),
    others: meanLocation(predictor, background),
  };
}
