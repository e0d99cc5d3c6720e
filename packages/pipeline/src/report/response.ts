import { rowOf } from "@shiftwise/core";
import { atShare, columnOf, mean, upTo } from "@shiftwise/core/statistics";
import { matchName, textColumn } from "@shiftwise/datasets";
import {
  type BoundRule,
  type EncodedRows,
  kindOf,
  limitsPrediction,
  type ModelParts,
  pickEncoded,
  predictRows,
} from "@shiftwise/model/parts";
import { type ResponseCurve, SHOWN } from "@shiftwise/report";
import type { EncodedSide } from "./rows.js";
import { readColumn } from "./shift.js";

/** Rows of each table: those that are moved along a column, those that are ranked, and those of each group. */
const ROWS = { swept: 32, ranked: 500, grouped: 200 };
/** The shares of a column's values at which a sweep stops. */
const STOPS = [0.01, 0.05, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95, 0.99];
const RANKS = 20;

type Points = ResponseCurve["points"][number][];
type Drawn = Omit<ResponseCurve, "yLabel">;
/** The predicted amount, or the chance of the rule's class. */
type Predict = (rows: EncodedRows) => Float64Array;

/** What `predict` gives, seen from the side that shows whether the rule holds. */
export function responseTo(rule: BoundRule, parts: ModelParts, sides: readonly EncodedSide[]): ResponseCurve {
  const { task, column, classes } = parts.labels;
  const output = rule.output ?? parts.fitted.width - 1;
  const predict: Predict = (rows) => columnOf(parts.fitted.family.meansOf(predictRows(parts, rows)), output);
  const yLabel = task === "regression" ? `Predicted ${column}` : `Chance of "${classes[output]}"`;
  if (limitsPrediction(rule)) return { yLabel, ...ranked(rule, sides, predict) };
  const { encoded, shuffled } = sides[0]!;
  const usual = predict(pickEncoded(encoded, shuffled.subarray(0, ROWS.ranked))).sort();
  const span = [atShare(usual, 0.1), atShare(usual, 0.9)] as const;
  const drawn = kindOf(rule).about === "groups" ? byGroup(rule, sides, predict) : swept(rule, parts, sides, predict);
  return { yLabel, span, ...drawn };
}

/** Partial dependence (Friedman, 2001): the same rows, each given one value of the column after another. */
function swept(
  { columns: [name, ...others] }: BoundRule,
  { encoder }: ModelParts,
  sides: readonly EncodedSide[],
  predict: Predict,
): Drawn {
  const column = readColumn({ source: sides[0]!.table, target: sides[1]?.table }, name!);
  const type = column.type === "text" ? "category" : column.type;
  const features = encoder.features.flatMap((feature, at) => (feature.column === name ? [at] : []));
  const points: Points = [];
  for (const { side, table, encoded, shuffled } of sides) {
    const values = column[side];
    const present = values.filter(Number.isFinite).sort();
    const stops =
      type === "category"
        ? [...new Set(values.toSorted())].slice(0, SHOWN.categories)
        : [...new Set(STOPS.map((share) => present[Math.floor(share * present.length)]))];
    const names = column.type === "text" ? textColumn(table, name!) : undefined;
    const nameOf = (row: number, code: number): string =>
      Number.isNaN(code) ? "(missing)" : (names?.[row] ?? column.categories[code]!);
    for (const stop of stops.filter((value) => value !== undefined)) {
      // A row that has the value lends its encoding.
      const lender = values.findIndex((value) => Object.is(value, stop));
      const rows = pickEncoded(encoded, shuffled.subarray(0, ROWS.swept));
      for (const row of upTo(rows.x.rows))
        for (const feature of features) rowOf(rows.x, row)[feature] = rowOf(encoded.x, lender)[feature]!;
      const gaps = rows.gaps.filter((gap) => !features.includes(gap.features[0]!));
      const x = type === "category" ? nameOf(lender, stop) : stop;
      points.push({ side, x, y: mean(predict({ ...rows, gaps })) });
    }
  }
  const first = others.length > 0 ? " It is the first of this rule's columns." : "";
  return {
    xLabel: name!,
    type,
    points,
    note: `The mean prediction for sampled rows, as only "${name}" changes.${first}`,
  };
}

function ranked({ label, conditions, min, max }: BoundRule, sides: readonly EncodedSide[], predict: Predict): Drawn {
  const points: Points = [];
  for (const { side, encoded, shuffled } of sides) {
    const rows = shuffled.filter((row) => encoded.columns[label]?.[row] !== 0).subarray(0, ROWS.ranked);
    if (rows.length === 0) continue;
    const sorted = predict(pickEncoded(encoded, rows)).sort();
    for (const rank of upTo(RANKS + 1))
      points.push({ side, x: (100 * rank) / RANKS, y: atShare(sorted, rank / RANKS) });
  }
  const limits = [min, max].filter((limit) => limit !== undefined);
  const note = `Predictions for ${conditions ? "rows in the region" : "sampled rows"}, from lowest to highest. The rule's limit is dashed.`;
  return { xLabel: "Percentile of the rows", type: "number", points, limits, note };
}

function byGroup({ label, columns: [name] }: BoundRule, sides: readonly EncodedSide[], predict: Predict): Drawn {
  const points: Points = [];
  for (const { side, table, encoded, shuffled } of sides) {
    if (matchName(table.columns, name!) === undefined) continue;
    const [groups, cells] = [encoded.columns[label]!, textColumn(table, name!)];
    for (const group of [...new Set(groups.filter(Number.isFinite))].slice(0, SHOWN.categories)) {
      const rows = shuffled.filter((row) => groups[row] === group).subarray(0, ROWS.grouped);
      points.push({ side, x: cells[groups.indexOf(group)]!, y: mean(predict(pickEncoded(encoded, rows))) });
    }
  }
  const note = `The mean prediction for up to ${ROWS.grouped} rows of each of up to ${SHOWN.categories} groups.`;
  return { xLabel: name!, type: "category", points, note };
}
