import * as Plot from "@observablehq/plot";
import { InputError, multiply, symmetricEigen, toMatrix, toRows, transpose } from "@shiftwise/core";
import { chart, FILLS, WIDTH } from "../chart.js";
import { COLOURS } from "../colours.js";
import { SHOWN } from "../limits.js";
import { cards, type Content, leftOut, legend } from "../markup.js";
import { fittedApart, widthOf } from "../names.js";
import type { LatentDomain } from "../results.js";

const HEIGHT = 240;
/** Room for a name beside the outermost dots, in pixels. */
const PADDING = { x: 66, y: 26 };
const NAME = { room: 128, gap: 8, height: 15 };

interface Dot {
  readonly name: string;
  readonly isTarget: boolean;
  /** In pixels from the centre. */
  readonly x: number;
  readonly y: number;
}

export function domainChart({ vectors }: { readonly vectors: readonly LatentDomain[] }): Content {
  const shown = vectors
    .toSorted((first, second) => Number(second.isTarget) - Number(first.isTarget))
    .slice(0, SHOWN.domains);
  if (shown.length === 0) return undefined;
  if (shown.some(({ mean }) => mean.length === 0 || mean.length !== shown[0]!.mean.length))
    throw new InputError("BAD_REPORT", "domains.vectors are empty or differ in length. Give each the same length.");
  const dots = placed(shown);
  const place = { x: "x", y: "y" };
  const drawn = chart("A map of the domains' vectors", {
    height: HEIGHT,
    ...{ marginTop: 1, marginRight: 1, marginBottom: 1, marginLeft: 1 },
    x: { axis: null, domain: [-WIDTH / 2, WIDTH / 2] },
    y: { axis: null, domain: [-HEIGHT / 2, HEIGHT / 2] },
    marks: [
      Plot.frame({ stroke: COLOURS.line }),
      Plot.dot(
        dots.filter(({ isTarget }) => !isTarget),
        { ...place, r: 4, ...FILLS.source },
      ),
      Plot.dot(
        dots.filter(({ isTarget }) => isTarget),
        { ...place, r: 6, symbol: "diamond", ...FILLS.target },
      ),
      Plot.text(withRoomForName(dots), {
        ...place,
        text: "name",
        dy: -14,
        fill: ({ isTarget }: Dot) => (isTarget ? COLOURS.target : COLOURS.text),
      }),
    ],
  });
  return [dots[0]!.isTarget && legend("Source domains"), cards(drawn), leftOut(vectors.length, SHOWN.domains)];
}

/** Along the first two principal components, both on one scale, so that distances keep their meaning. */
function placed(domains: readonly LatentDomain[]): Dot[] {
  const centre = domains[0]!.mean.map((_, axis) =>
    domains.reduce((sum, { mean }) => sum + mean[axis]! / domains.length, 0),
  );
  const centred = toMatrix(
    domains.map(({ mean }) => mean.map((value, axis) => value - centre[axis]!)),
    "domains.vectors",
  );
  const { vectors } = symmetricEigen(multiply(transpose(centred), centred));
  const scores = toRows(multiply(centred, vectors));
  const [x, y] = [0, 1].map((axis) => {
    const values = scores.map((score) => score.at(-1 - axis) ?? 0);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return { values: values.map((value) => value - (low + high) / 2), span: high - low };
  });
  const unit = Math.max(x!.span / (WIDTH - 2 * PADDING.x), y!.span / (HEIGHT - 2 * PADDING.y)) || 1;
  const names = fittedApart(
    domains.map(({ name }) => name),
    NAME.room,
  );
  return domains.map(({ isTarget }, at) => ({
    name: names[at]!,
    isTarget,
    x: x!.values[at]! / unit,
    y: y!.values[at]! / unit,
  }));
}

/** Those whose names would not cover an earlier one. */
function withRoomForName(dots: readonly Dot[]): Dot[] {
  const named: Dot[] = [];
  const collide = (one: Dot, other: Dot): boolean =>
    Math.abs(one.y - other.y) < NAME.height &&
    Math.abs(one.x - other.x) < (widthOf(one.name) + widthOf(other.name)) / 2 + NAME.gap;
  for (const dot of dots) if (!named.some((other) => collide(dot, other))) named.push(dot);
  return named;
}
