import { type Forest, scorerOf, type Trend, trendsOf } from "@shiftwise/boost/forest";
import type { Safetensors } from "@shiftwise/core";
import * as z from "@shiftwise/table/schema";
import { checkFinite, checkRows } from "./checks.js";
import { ANY_EFFECT, type Direction, type Effect, NO_EFFECT, plus, times } from "./effect.js";
import type { Predictor } from "./predictor.js";
import { damaged } from "./stored/fields.js";
import { type TreeColumn, treeColumnsOf } from "./tree-columns.js";

/** Past `edge`, on the `side` −1 or 1 of it, a column adds a straight line. `slopes` is `[members, outputs]`. */
export type Tail = Readonly<Record<"column" | "side" | "edge", number>> & { readonly slopes: readonly number[] };

/** The JSON under the key `trees`. A forest's nodes are the tensors `NAME/splits` and `NAME/values`. */
export interface TreesDescription {
  readonly inputs: number;
  readonly columns: readonly TreeColumn[];
  readonly forest: Omit<Forest, "splits" | "values">;
  readonly tails: readonly Tail[];
  /** For amounts. `noiseForest` gives the log of a factor on its square. */
  readonly noise?: number;
  readonly noiseForest?: TreesDescription["forest"];
  /** Whether the one score is the log-odds of the second of two classes. */
  readonly isBinary?: boolean;
}

const [number, list, optional] = [z.number(), z.array, z.optional];
const index = z.int().check(z.nonnegative());
/** A forest checks the rest itself. */
const forestSchema = z.looseObject({ cols: index });

const schema = z.object({
  inputs: index,
  columns: list(z.object({ features: list(index), isCoded: optional(z.boolean()), flag: optional(index) })),
  forest: forestSchema,
  tails: list(z.object({ column: index, side: number, edge: number, slopes: list(number) })),
  noise: optional(number.check(z.positive())),
  noiseForest: optional(forestSchema),
  isBinary: optional(z.boolean()),
});

type ForestName = "forest" | "noiseForest";

/** Joins one of a description's forests with its nodes. */
export function forestNamed(
  name: ForestName,
  description: Pick<TreesDescription, "columns"> & Partial<Record<ForestName, Pick<Forest, "cols">>>,
  tensors: Safetensors["tensors"],
): Forest {
  const [splits, values] = ["splits", "values"].map((part) => tensors[`${name}/${part}`]?.data);
  const fits =
    splits instanceof Int32Array &&
    values instanceof Float32Array &&
    description[name]!.cols === description.columns.length;
  return fits ? ({ ...description[name], splits, values } as Forest) : damaged("its trees are not whole");
}

/** Boosted trees. Each member is one draw, and goes on in a straight line where a column leaves the training rows. */
export function readTrees({ tensors, metadata }: Safetensors): Predictor {
  const description = schema.parse(JSON.parse(metadata.trees ?? "null"));
  const { inputs, columns, tails, noise, noiseForest, isBinary } = description;
  const forest = forestNamed("forest", description, tensors);
  const scoresOf = scorerOf(forest);
  const noiseScoresOf = noiseForest && scorerOf(forestNamed("noiseForest", description, tensors));
  const { members: draws, outputs } = forest;
  const isWhole =
    columns.every(({ features, flag = 0 }) => features.length > 0 && Math.max(flag, ...features) < inputs) &&
    tails.every(({ column, slopes }) => column < columns.length && slopes.length === draws * outputs) &&
    !(isBinary && outputs > 1);
  if (!isWhole) damaged("its trees do not fit its columns");
  const width = isBinary ? 2 : outputs;

  const known = new Map<number, Effect[]>();
  function along(column: number): Effect[] {
    const own = tails.filter((tail) => tail.column === column);
    const withTails = ({ rises, falls }: Trend, output: number): Effect => {
      const slopes = own.flatMap((tail) => tail.slopes.filter((_, at) => at % outputs === output));
      const low = falls || slopes.some((slope) => slope < 0) ? -Infinity : 0;
      const high = rises || slopes.some((slope) => slope > 0) ? Infinity : 0;
      return low === high ? NO_EFFECT : { ...ANY_EFFECT, low, high };
    };
    return known.get(column) ?? known.set(column, trendsOf(forest, column).map(withTails)).get(column)!;
  }

  function effects(direction: Direction): Effect[] {
    let sums = new Array<Effect>(outputs).fill(NO_EFFECT);
    columns.forEach(({ features, isCoded, flag }, column) => {
      const moves = features.map((feature) => direction.get(feature) ?? 0);
      const move = isCoded ? moves.reduce((sum, each, place) => sum + each * place, 0) : moves[0]!;
      // Only a step from one category to another moves a code by a known amount.
      const isUnknown = direction.has(flag!) || (isCoded && moves.reduce((sum, each) => sum + each) !== 0);
      if (isUnknown || move !== 0)
        sums = sums.map((sum, at) => plus(sum, isUnknown ? ANY_EFFECT : times(along(column)[at]!, move)));
    });
    return isBinary ? [NO_EFFECT, sums[0]!] : sums;
  }

  return {
    isSingle: draws === 1,
    effects,
    predict(x) {
      checkRows(x, inputs);
      const [{ rows }, cells] = [x, treeColumnsOf(columns, x)];
      const scores = scoresOf(cells);
      for (const { column, side, edge, slopes } of tails)
        for (let row = 0; row < rows; row++) {
          const past = cells.data[row * cells.cols + column]! - edge;
          if (!(side * past > 0)) continue;
          slopes.forEach(
            (slope, at) =>
              (scores[(Math.floor(at / outputs) * rows + row) * outputs + (at % outputs)]! += slope * past),
          );
        }
      const location = new Float32Array(draws * rows * width);
      if (isBinary) scores.forEach((score, at) => (location[2 * at + 1] = score));
      else location.set(scores);
      checkFinite(location, { rows, width });
      const logs = noiseScoresOf?.(cells);
      const noises = noise && location.map((_, at) => noise * Math.exp((logs?.[at % logs.length] ?? 0) / 2));
      return { draws, rows, width, location, ...(noises && { noise: noises }) };
    },
  };
}
