// Each proof follows a rule through all that stands between a cell and the output: the encoder, the transforms, the
// predictors' weights, the fall-back to base rates far from the data, and the limits. It trusts no flag in the file.
import { upTo } from "@shiftwise/core/statistics";
import { type Direction, type Effect, plus, times } from "../predictors/effect.js";
import { findContradiction, meeting, regionOf, valuesIn } from "../rules/contradiction.js";
import { allowsFlat, isOnlyMonotone, type Shape } from "../rules/kind.js";
import { isExactLimit, isFirmBound } from "../rules/limits.js";
import { isIgnoring, kindOf, limitsPrediction } from "../rules/registry.js";
import { type BoundRule, isSoftened } from "../rules/rule.js";
import { ruledFeatures } from "../rules/steps.js";
import { inSeenDomain } from "./by-domain.js";
import type { ModelParts } from "./parts.js";

/** Weights are float32, so a slope may pass a limit other than 0 by this share. */
const ROUNDING = 1e-5;

/** Whether the rule holds for every row. False means only that no proof was found. */
export function isProved(parts: ModelParts, rule: BoundRule): boolean {
  if (isSoftened(rule)) return false;
  if (isIgnoring(rule)) return rule.columns.every((column) => !isRead(parts, column));
  if (limitsPrediction(rule)) return holdsLimit(parts, rule);
  const shape = kindOf(rule).shape?.(rule);
  return (
    shape !== undefined &&
    keptByEncoding(parts, rule, shape) &&
    [parts, ...seenDomains(parts)].every((model) => keptByPredictors(model, rule, shape)) &&
    keptByFamily(parts, rule, shape) &&
    clampingRules(parts).every((limit) => keptByLimit(parts, rule, shape, limit))
  );
}

const seenDomains = (parts: ModelParts): ModelParts[] =>
  parts.domains?.names.map((_, place) => inSeenDomain(parts, place)) ?? [];

const isRead = ({ encoder, rules }: ModelParts, name: string): boolean =>
  encoder.features.some(({ column }) => column === name) ||
  rules.some((rule) => regionOf(rule).some(({ column }) => column === name));

/** The limits that prediction clamps to. */
const clampingRules = ({ rules, fitted }: ModelParts): BoundRule[] =>
  rules.filter((rule) => isExactLimit(rule) || (fitted.width === 1 && isFirmBound(rule)));

/** A region may have been widened for a monotone rule, and must still hold the region as written. */
function holdsLimit(parts: ModelParts, rule: BoundRule): boolean {
  const clamping = clampingRules(parts);
  const holdsRegion = regionOf(rule).every((wide) => {
    const own = rule.conditions?.find(({ column }) => column === wide.column);
    const isOpen = (end: "min" | "max"): boolean => wide[end] === undefined || (own?.in ?? own?.[end]) !== undefined;
    return own && isOpen("min") && isOpen("max") && (!wide.in || own.in) && meeting(valuesIn(own), wide).every(Boolean);
  });
  return clamping.includes(rule) && (!rule.reach || holdsRegion) && !findContradiction(clamping, parts.fitted.width);
}

function keptByEncoding({ encoder, transforms, rules }: ModelParts, rule: BoundRule, shape: Shape): boolean {
  const [name] = rule.columns;
  const own = ruledFeatures(rule, encoder.features);
  // A calendar, or the effects of levels.
  const hasOthers = encoder.features.some(
    ({ column, role }) => column === name && role === (rule.order ? "effect" : "category"),
  );
  const isBent = transforms.some(({ feature, asinh, edges }) => own.includes(feature) && (asinh ?? edges));
  const isInRegionInput = rules.some(({ isInput, columns }) => isInput && columns.includes(name!));
  return !own.includes(-1) && !hasOthers && !isInRegionInput && (isOnlyMonotone(shape) || !isBent);
}

function keptByPredictors({ encoder, fitted }: ModelParts, rule: BoundRule, shape: Shape): boolean {
  const own = ruledFeatures(rule, encoder.features);
  const directions: Direction[] = rule.order
    ? own.slice(1).map(
        (next, at) =>
          new Map([
            [own[at]!, -1],
            [next, 1],
          ]),
      )
    : [new Map([[own[0]!, 1]])];
  const { min = -Infinity, max = Infinity, curvature = 0 } = shape;
  const fits = ({ low, high, isConvex, isConcave }: Effect): boolean =>
    low >= min - ROUNDING * Math.abs(min) &&
    high <= max + ROUNDING * Math.abs(max) &&
    (curvature <= 0 || isConvex) &&
    (curvature >= 0 || isConcave);
  return directions.every((direction) => {
    const effects = fitted.predictor.effects(direction);
    if (fitted.width === 1) return fits(times(effects[0]!, fitted.family.scale));
    // A class's log-odds move as a weighted mean of how its logit moves against each other one.
    const others = upTo(fitted.width).filter((at) => at !== rule.output);
    return others.every((other) => fits(plus(effects[rule.output!]!, times(effects[other]!, -1))));
  });
}

/**
 * Chances are averaged over the draws and with the base rates. That flattens the log-odds and bends them, and keeps a
 * rule only if the base rates' share does not change along its column.
 */
function keptByFamily(
  { encoder, fitted, familiarity, rules, stats, calibration }: ModelParts,
  rule: BoundRule,
  shape: Shape,
): boolean {
  if (fitted.width === 1) return true;
  const isCounted =
    familiarity.countsEveryClip ??
    ruledFeatures(rule, encoder.features).some(
      (at) => familiarity.outward.state.used!.data[at]! > 0 || (calibration.ageing && at === stats.time?.feature),
    );
  // In a version 1 file, and for a soft limit, that share stops short of the limit, which depends on the row's chance.
  const stopsShort = rules.some(
    (limit) =>
      limitsPrediction(limit) && !limit.isExact && (fitted.width > 2 || limit.columns.includes(rule.columns[0]!)),
  );
  return allowsFlat(shape) && !shape.curvature && !isCounted && !stopsShort;
}

function keptByLimit({ fitted }: ModelParts, rule: BoundRule, shape: Shape, limit: BoundRule): boolean {
  const isSame = limit.output === rule.output;
  const [hasFloor, hasCeiling] = (isSame ? [limit.min, limit.max] : [limit.max, limit.min]).map(
    (end) => end !== undefined,
  );
  // A clamp is flat beyond the limit. A floor bends upward, and a ceiling downward.
  if (!allowsFlat(shape) || (shape.curvature === 1 && hasCeiling) || (shape.curvature === -1 && hasFloor)) return false;
  const condition = regionOf(limit).find(({ column }) => column === rule.columns[0]);
  if (!condition || valuesIn(condition).length === 0) return true;

  // The prediction jumps at the region's edge, which must be the way that the rule allows.
  if (!isOnlyMonotone(shape) || (shape.min === 0) === (shape.max === 0) || (hasFloor && hasCeiling)) return false;
  if (!isSame && fitted.width > 2) return false;
  const isUpward = hasFloor === (shape.min === 0);
  if (!rule.order) return !condition.in && condition[isUpward ? "max" : "min"] === undefined;
  const inside = meeting(isUpward ? rule.order : rule.order.toReversed(), condition);
  return inside.every((is, at) => at === 0 || is >= inside[at - 1]!);
}
