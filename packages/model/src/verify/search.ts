// A search for rows that break a rule. It goes through the whole of `predict`, so what it finds is what a user would see.
import { type Key, type RandomStream, randomStream, rowOf } from "@shiftwise/core";
import { upTo } from "@shiftwise/core/statistics";
import { tableFromRecords } from "@shiftwise/table";
import type { ModelParts } from "../prediction/parts.js";
import { encodeForPrediction, predictRows } from "../prediction/predict.js";
import { meeting, valuesIn } from "../rules/contradiction.js";
import { isOnlyMonotone, type Shape } from "../rules/kind.js";
import { isIgnoring, kindOf, limitsPrediction } from "../rules/registry.js";
import type { BoundRule } from "../rules/rule.js";
import { rowsInRegion } from "../rules/when.js";
import { type MadeRow, makeRow, type Stop, sweepOf } from "./made-rows.js";

/** A row, and the amount or the chance of the rule's class that the model predicts for it. */
export interface ShownRow {
  readonly row: Readonly<MadeRow>;
  readonly prediction: number;
}

/** Each round tries about `rows` rows. Those after the first vary the `kept` rows that came nearest to breaking the rule. */
const SEARCH = { rounds: 4, rows: 1600, kept: 4, mostCategories: 60 };
/** Float32 rounding, as a share of the label's spread or of the predictions. */
const ROUNDING = 2e-5;

/** Some rows that belong together, and by how much more than rounding they break the rule. */
interface Trial {
  readonly shown: readonly ShownRow[];
  readonly excess: number;
}

/** How to try a rule at one row: which rows to predict, and what their predictions show. */
interface Probe {
  readonly rows: readonly MadeRow[];
  readonly judge: (shown: readonly ShownRow[]) => Trial[];
}

function limitProbe({ fitted }: ModelParts, rule: BoundRule, base: MadeRow, random: RandomStream): Probe {
  const { conditions = [], min = -Infinity, max = Infinity } = rule;
  const row = { ...base };
  for (const condition of conditions) {
    const [own, named] = [row[condition.column], valuesIn(condition)];
    const isInside =
      !condition.in && (own ?? null) !== null && rowsInRegion(tableFromRecords([row]), [condition])[0] === 1;
    const meets = meeting(named, condition);
    const inside = named.filter((_, at) => meets[at]);
    if (!isInside) row[condition.column] = inside[random.integer(inside.length)]!;
  }
  const excessOf = ({ prediction }: ShownRow): number =>
    Math.max(min - prediction, prediction - max) / fitted.family.scale;
  return { rows: [row], judge: (shown) => [{ shown, excess: excessOf(shown[0]!) - 1e-12 }] };
}

function shapeProbe(parts: ModelParts, rule: BoundRule, shape: Shape, base: MadeRow, random: RandomStream): Probe {
  const { encoder, fitted } = parts;
  const columns = encoder.columns.filter(({ name }) => rule.columns.includes(name));
  const column = columns[random.integer(columns.length)]!;
  const all: Stop[] = rule.order?.map((cell, place) => ({ cell, place })) ?? sweepOf(encoder, column, random);
  const first = random.integer(Math.max(1, all.length - SEARCH.mostCategories + 1));
  const stops = all.slice(first, first + SEARCH.mostCategories);
  const { min = -Infinity, max = Infinity, curvature = 0 } = shape;
  const inLogOdds = fitted.width > 1 && !isOnlyMonotone(shape);

  function judge(shown: readonly ShownRow[]): Trial[] {
    const values = shown.map(({ prediction }) => (inLogOdds ? Math.log(prediction / (1 - prediction)) : prediction));
    const gap = (from: number, to: number): number => stops[to]!.place - stops[from]!.place;
    const trial = (places: number[], forbidden: number): Trial => {
      const size = Math.max(
        ...places.map((at) => Math.abs(values[at]! - (inLogOdds ? 0 : values[values.length >> 1]!))),
      );
      // Log-odds near 0 or 1 have lost their digits.
      const isReadable = !inLogOdds || places.every((at) => Math.abs(values[at]!) < 15);
      // Rounding keeps an order, but not a slope: the error of a far input grows with its size.
      const far = isOnlyMonotone(shape) ? 0 : Math.max(...places.map((at) => Math.abs(stops[at]!.place)));
      const excess = (forbidden - ROUNDING * size) / fitted.family.scale - ROUNDING * (1 + far);
      return { shown: places.map((at) => shown[at]!), excess: isReadable ? excess : -Infinity };
    };
    if (curvature)
      return upTo(stops.length - 2).map((at) => {
        const chord = values[at]! + ((values[at + 2]! - values[at]!) * gap(at, at + 1)) / gap(at, at + 2);
        return trial([at, at + 1, at + 2], curvature * (values[at + 1]! - chord));
      });
    return upTo(stops.length).flatMap((to) =>
      upTo(to).map((from) => {
        const rise = values[to]! - values[from]!;
        return trial([from, to], Math.max(min * gap(from, to) - rise, rise - max * gap(from, to)));
      }),
    );
  }
  return { rows: stops.map(({ cell }) => ({ ...base, [column.name]: cell })), judge };
}

function predicted(
  parts: ModelParts,
  { output = parts.fitted.width - 1 }: BoundRule,
  rows: readonly MadeRow[],
): ShownRow[] {
  const means = parts.fitted.family.meansOf(predictRows(parts, encodeForPrediction(parts, tableFromRecords(rows))));
  return rows.map((row, at) => ({ row, prediction: rowOf(means, at)[output]! }));
}

/** The rows that break the rule most: two, or three for a curvature. A rule about groups needs data, and gets none. */
export function findViolation(parts: ModelParts, rule: BoundRule, key: Key): ShownRow[] | undefined {
  const shape = isIgnoring(rule) ? { min: 0, max: 0 } : kindOf(rule).shape?.(rule);
  const isUsed = parts.encoder.columns.some(({ name }) => rule.columns.includes(name));
  if (!limitsPrediction(rule) && !(shape && isUsed)) return undefined;
  const random = randomStream(key);
  const exposure = parts.roles?.exposure;
  let best: (Trial & { base: MadeRow })[] = [];
  for (let round = 0; round < SEARCH.rounds; round++) {
    const probes: (Probe & { base: MadeRow })[] = [];
    for (let rows = 0; rows < SEARCH.rows; rows += probes.at(-1)!.rows.length) {
      const made = makeRow(parts.encoder, random, best[probes.length % (SEARCH.kept + 1)]?.base);
      const base = exposure ? { ...made, [exposure.column]: exposure.mean } : made;
      probes.push({
        base,
        ...(shape ? shapeProbe(parts, rule, shape, base, random) : limitProbe(parts, rule, base, random)),
      });
    }
    const shown = predicted(
      parts,
      rule,
      probes.flatMap(({ rows }) => rows),
    );
    const worst = probes.flatMap(({ base, rows, judge }) =>
      judge(shown.splice(0, rows.length))
        .sort((first, second) => second.excess - first.excess)
        .slice(0, 1)
        .map((trial) => ({ ...trial, base })),
    );
    best = [...best, ...worst].sort((first, second) => second.excess - first.excess).slice(0, SEARCH.kept);
  }
  const broken = best.filter(({ excess }) => excess > 0);
  if (broken.length === 0) return undefined;
  if (shape) return [...broken[0]!.shown];
  return [...new Map(broken.map(({ shown }) => [JSON.stringify(shown[0]!.row), shown[0]!])).values()].slice(0, 2);
}
