// A class's outputs, step for step as in `predictClasses`. Chances are `[rows, classes]`, and the rest `[rows, 1]`.
import { upTo } from "@shiftwise/core/statistics";
import type { PredictOptions } from "@shiftwise/model";
import { thresholdAt } from "@shiftwise/model/formulas";
import { type BoundRule, limitsPrediction, type ModelParts, readCosts } from "@shiftwise/model/parts";
import { joined, text } from "../cells/strings.js";
import type { Rows } from "../encoding/encode.js";
import { meanOfDraws, placeOfLeast, sorted } from "../graph/arrays.js";
import { loop } from "../graph/loop.js";
import { concat, constant, strings, type Value } from "../graph/value.js";
import { remoteness, unfamiliar } from "./familiarity.js";
import { clampOf } from "./limits.js";
import type { Outputs, Words } from "./outputs.js";
import { sample } from "./sample.js";
import { varianceOfAge } from "./shift.js";

/** In floating point 0.6 + 0.3 falls just short of 0.9, and two equal entropies may differ. */
const ROUNDING = 1e-12;

const entropyOf = (chances: Value): Value => chances.greater(0).pick(chances.log().mul(chances), 0).sum().neg();

const blended = (chances: Value, toward: Value | number, share: Value): Value =>
  chances.mul(share.neg().add(1)).add(share.mul(toward));

/** The largest share by which chances may be blended toward the `rates` without crossing a soft limit. */
function blendingRoom(rules: readonly BoundRule[], { regions, zeros }: Rows, chances: Value, rates: Value): Value {
  const soft = rules.filter((rule) => limitsPrediction(rule) && !rule.isExact);
  return soft.reduce((room, { output, min = 0, max = 1, label }) => {
    const [chance, rate] = [chances.take([output!], 1), rates.take([output!], 1)];
    const limit = rate.clamp(min, max);
    const isInside = chance.sub(limit).mul(limit.sub(rate)).greater(0);
    const own = limit.equals(rate).pick(1, isInside.pick(chance.sub(limit).mul(0.999).div(chance.sub(rate)), 0));
    return room.minimum(regions.get(label)?.pick(own, 1) ?? own);
  }, zeros.add(1));
}

const named = (names: readonly string[], places: Value): Words => ({
  places,
  spell: (all) => strings(names).take(all),
});

/** A JSON list of the classes at `[rows, classes]` places. The place −1 stands for none, and is never the first. */
function listed(classes: readonly string[], places: Value): Value {
  const names = classes.map((name) => JSON.stringify(name));
  const first = strings(names.map((name) => `[${name}`)).take(places.slice(0, 1));
  const later = strings([...names.map((name) => `,${name}`), ""]);
  const { state } = loop(classes.length - 1, { list: first }, ({ list }, turn) => ({
    next: { list: joined(list, later.take(places.take(turn.add(1).reshape(1), 1))) },
  }));
  return joined(state.list, text("]"));
}

export function classOutputs(parts: ModelParts, rows: Rows, options: PredictOptions): Outputs {
  const { labels, rules, familiarity, calibration } = parts;
  const [{ classes }, { coverage = 0.9, sets = "class", cost }] = [labels, options];
  const { thresholds, classThresholds, baseRates = classes.map(() => 1 / classes.length) } = calibration;
  const [width, drawn] = [classes.length, sample(parts, rows)];
  const clamp = clampOf(rules, rows, width);
  // Among many classes, all that is averaged is clamped first.
  const clampFirst = (chances: Value): Value => (width > 2 ? clamp(chances) : chances);
  const [draws, rates] = [clampFirst(drawn.means), clampFirst(rows.zeros.add(constant(baseRates)))];
  const [shares, far] = [meanOfDraws(draws), remoteness(familiarity, rows).square()];
  const unknown = far.div(far.add(1));
  const orAged = unknown.neg().add(1).div(varianceOfAge(calibration, rows).add(1)).neg().add(1);
  const chance = orAged.minimum(blendingRoom(rules, rows, shares, rates));
  const mistaken = drawn.movedByFarValues().mul(2).minimum(1);
  const free = blended(shares, rates, chance);
  const excess = entropyOf(free).sub(entropyOf(draws).mean(0).mul(chance.neg().add(1)));
  const epistemic = excess.greater(ROUNDING).pick(excess, 0);
  const chances = clamp(free);
  const entropy = entropyOf(chances);

  const [possible] = sorted(blended(clamp(shares), 1 / width, chance.maximum(mistaken)), width);
  const covered = concat([rows.zeros.sub(1), possible.runningSum().slice(0, -1)]);
  const [falling, order] = sorted(chances, width);
  const isFirst = constant(upTo(width)).equals(0);
  const isCredible = covered.less(coverage - ROUNDING);
  // A threshold that was set among the data says nothing far from it.
  const isSure = thresholds ? isFirst.or(isCredible.and(unknown.maximum(mistaken).greater(1 - coverage))) : isCredible;
  const least = classes.map((_, at) => {
    const own = (sets === "class" ? classThresholds?.[at] : undefined) ?? thresholds;
    return own ? thresholdAt(own, coverage) : Infinity;
  });
  const costs = cost && readCosts(cost, labels);
  const expected =
    costs && chances.matMul(constant(costs.costs.flat(), [costs.decisions.length, width]).transpose(1, 0));
  const isIn = isSure.or(falling.atLeast(constant(least).take(order)));
  return {
    prediction: named(classes, order.slice(0, 1)),
    ...Object.fromEntries(classes.map((name, at) => [`p_${name}`, chances.take([at], 1)])),
    set: { places: isIn.pick(order, -1), spell: (places) => listed(classes, places) },
    ...{ entropy, epistemic, unfamiliar: unfamiliar(parts, rows, { epistemic, entropy }) },
    ...(expected && { decision: named(costs.decisions, placeOfLeast(expected)) }),
  };
}
