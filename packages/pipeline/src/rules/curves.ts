import { atShare, columnOf, upTo } from "@shiftwise/core/statistics";
import { LIMITS } from "@shiftwise/datasets";
import {
  type BoundRule,
  type Curve,
  hasShape,
  isMissing,
  kindOf,
  ruledFeatures,
  type Shape,
} from "@shiftwise/model/parts";
import type { TableData } from "../data/rows.js";

/** A curve has this many straight pieces. One for ordered categories has a piece for each step, up to `most`. */
const PIECES = { usual: 6, most: 16 };
const SAMPLED_ROWS = 2000;

/** The shape for the other of two classes. */
export function withSign({ min, max, curvature }: Shape, sign: number): Shape {
  if (sign > 0) return { min, max, curvature };
  const negated = (end?: number): number | undefined => (end === undefined ? end : 0 - end);
  return { min: negated(max), max: negated(min), curvature: curvature && (-curvature as 1 | -1) };
}

/** What all the shapes allow. Both convex and concave is a line, whose knots are then left out. */
function merged(shapes: readonly Shape[]): Shape & { isLine: boolean } {
  const all = <Field extends keyof Shape>(field: Field): NonNullable<Shape[Field]>[] =>
    shapes.flatMap((shape) => shape[field] ?? []);
  const [mins, maxes, bends] = [all("min"), all("max"), new Set(all("curvature"))];
  return {
    min: mins.length > 0 ? Math.max(...mins) : undefined,
    max: maxes.length > 0 ? Math.min(...maxes) : undefined,
    curvature: [...bends][0],
    isLine: bends.size > 1,
  };
}

/**
 * The shape of each output along one column. Among many classes, a chance rises if no other logit rises faster than its
 * own. So the other classes get falling curves, or, if one class must rise and another fall, those two do.
 */
function shapesByOutput(rules: readonly BoundRule[], width: number): [number, ReturnType<typeof merged>][] {
  // A second order can only be the first one backwards.
  const signOf = ({ order }: BoundRule): number => (order?.[0] === rules[0]!.order?.[0] ? 1 : -1);
  const shapeOf = (rule: BoundRule, sign = 1): Shape => withSign(kindOf(rule).shape!(rule), sign * signOf(rule));
  if (width <= 2) return [[width - 1, merged(rules.map((rule) => shapeOf(rule, rule.output === 0 ? -1 : 1)))]];
  if (new Set(rules.map((rule) => shapeOf(rule).min)).size > 1)
    return rules.map((rule) => [rule.output!, merged([shapeOf(rule)])]);
  const others = upTo(width).filter((output) => !rules.some((rule) => rule.output === output));
  return others.map((output) => [output, merged([shapeOf(rules[0]!, -1)])]);
}

/** Quantiles, in which no one value counts for more than a piece. They are rounded, since each is some row's cell. */
function knotsOf(values: Float64Array, pieces: number): number[] {
  const sorted = values.toSorted();
  const most = Math.ceil(sorted.length / pieces);
  const capped = sorted.filter((value, at) => value !== sorted[at - most]);
  return upTo(pieces - 1).map((at) => Math.round(10 * atShare(capped, (at + 1) / pieces)) / 10 + 0);
}

/** A curve for each column and output that the exact rules constrain. Slopes are in the label's units. */
export function curvesFor(
  rules: readonly BoundRule[],
  { source: { x }, features }: Pick<TableData, "source" | "features">,
  width: number,
): Curve[] {
  const shaped = rules.filter((rule) => rule.isExact && hasShape(rule));
  const pieces = Math.min(PIECES.most, Math.max(PIECES.usual, ...shaped.map(({ order = [] }) => order.length - 1)));
  const stride = Math.ceil(x.rows / SAMPLED_ROWS);
  return [...new Set(shaped.map(({ columns }) => columns[0]))].flatMap((column) => {
    const own = shaped.filter(({ columns }) => columns[0] === column);
    const { order } = own[0]!;
    const ruled = ruledFeatures(own[0]!, features);
    // Ordered categories lie evenly from -1.5 to 1.5, as a standardised column would.
    const placeOfStep = (step: number, steps: number): number => (3 * step) / steps - 1.5;
    const steps = Math.min(pieces, ruled.length - 1);
    const weights = order ? ruled.map((_, at) => placeOfStep(at, ruled.length - 1)) : [1];
    const sample = columnOf(x, ruled[0]!).filter(
      (_, row) => row % stride === 0 && !isMissing(x, features, row, ruled[0]!),
    );
    const knots = order
      ? upTo(pieces - 1).map((at) => placeOfStep(Math.min(at + 1, steps), steps))
      : knotsOf(sample.length > 0 ? sample : Float64Array.of(0), pieces);
    return shapesByOutput(own, width).map(([output, { isLine, ...shape }]) => ({
      ...{ features: ruled, weights, output, ...shape },
      // With all its knots past any value that can be encoded, a curve is one piece.
      knots: isLine ? knots.map(() => 2 * LIMITS.deviations) : knots,
    }));
  });
}
