// A column's move, in words and in its own unit.
import { scaleOf } from "../encoding/unusual-cells.js";
import type { ModelParts } from "../prediction/parts.js";
import { BLANK, FIRST_VALUE, STRANGE, type WatchedColumn } from "./bins.js";
import { type Move, sizeOf } from "./moves.js";
import { figure, percent } from "./wording.js";

/** A value as predictors read it, in the column's own unit. It lies within the edges of the soft clip. */
function inUnits({ encoder, transforms }: ModelParts, { name, features }: WatchedColumn, value: number): string {
  const { asinh, offset = 0 } = transforms.find(({ feature }) => feature === features[0]) ?? {};
  const plain = asinh ? asinh.centre + asinh.width * Math.sinh(value * asinh.sd + asinh.mean) : value;
  const { mean, deviation } = scaleOf(encoder, name);
  const digits = 3 + Math.max(0, Math.floor(Math.log10(Math.abs(mean) / deviation)));
  return figure(mean + (plain + offset) * deviation, digits);
}

export function describeMove(parts: ModelParts, column: WatchedColumn, edges: readonly number[], move: Move): string {
  const { kind, flag, categories, name } = column;
  const { bin, isCumulative, was, now } = move;
  const said = (state: string): string =>
    `${state} in ${percent(now)} of the rows, against ${percent(was)} in training`;
  if (bin === BLANK) return said("is blank");
  if (bin === STRANGE)
    return said(
      kind !== "category"
        ? "lies far outside its range"
        : `is ${flag === undefined ? "blank or " : ""}a new or rare category`,
    );
  if (kind === "category") return said(`is "${categories[bin - FIRST_VALUE]}"`);
  if (kind === "text") return `has other words, in about ${percent(sizeOf(move))} of the rows`;
  const place = bin - FIRST_VALUE;
  if (parts.encoder.columns.find((each) => each.name === name)!.type === "boolean")
    return said(place > 0 ? "is true" : "is false");
  const [low, high] = [isCumulative ? undefined : edges[place - 1], edges[place]].map((edge) =>
    edge === undefined ? undefined : inUnits(parts, column, edge),
  );
  return said(low && high ? `is between ${low} and ${high}` : low ? `is over ${low}` : `is at most ${high}`);
}
