import { type Feature, InputError, type Matrix, type Warning } from "@shiftwise/core";
import { columnOf, mean, upTo } from "@shiftwise/core/statistics";
import type { LabelEncoder, Table } from "@shiftwise/datasets";
import {
  applyTransforms,
  type BoundRule,
  type EncodedRows,
  encodeRows,
  type Encoding,
  hasShape,
  ignoredBy,
  isMissing,
  isOnlyMonotone,
  kindOf,
  ruledRows,
  type Transform,
  withExposure,
  withRegionFeatures,
} from "@shiftwise/model/parts";
import type { LabelledRows, TableData } from "../data/rows.js";
import type { FeatureOffsets } from "../diagnosis/shift.js";
import { taskOf } from "../tasks/registry.js";
import type { Timeline } from "./timeline.js";
import { quoted } from "../wording/words.js";
import { extendStats, fitStats, withTime } from "./column-stats.js";
import { findCopies } from "./copies.js";
import { withCrossFitted } from "./encoder.js";
import type { Labelled, PreparedTable } from "./prepare.js";
import { withWeightsOf } from "./roles.js";
import { fitTransforms, withOffsets } from "./transforms.js";

export interface EncodedTables extends Encoding {
  readonly data: TableData;
  /** Whether the training table was read as the source's rows, or as the target's. */
  readonly sourceSide: "source" | "target";
  readonly target?: EncodedRows;
  readonly warnings: readonly Warning[];
}

interface EncodeOptions {
  /** These are taken off the target's rows. */
  readonly removed?: FeatureOffsets;
  /** A fitted model, whose transforms are kept. */
  readonly start?: Encoding;
  /** Whether predictors will learn the log of the mean. */
  readonly isLinked?: boolean;
}

/** The columns whose rules a change of scale would break. */
const inOwnUnits = (rules: readonly BoundRule[]): Set<string> =>
  new Set(rules.flatMap((rule) => (hasShape(rule) && !isOnlyMonotone(kindOf(rule).shape!(rule)) ? rule.columns : [])));

/** Time runs straight between its ends. Past them it is damped, unless a rule needs it straight throughout. */
function alongTime(
  { column, feature, start, end, reach, isRuled }: Timeline,
  straight: ReadonlySet<string>,
): Transform {
  if (straight.has(column)) return { feature, offset: 0 };
  return { feature, offset: 0, edges: [start, end], ...(!isRuled && { reach }) };
}

/** Encodes all the tables for a predictor. `x` is the source as the encoder gave it, and is transformed in place. */
export function encodeTables(
  { source, target, labelledTarget, foreign, domains, groups, encoder, labels, rules, roles, time }: PreparedTable,
  x: Matrix<Float32Array>,
  { removed = new Map(), start, isLinked }: EncodeOptions = {},
): EncodedTables {
  const { features } = encoder;
  const task = taskOf(labels);
  const transforms =
    start?.transforms ??
    withOffsets(
      fitTransforms(x, features, isLinked ? undefined : task.amounts(source.y), inOwnUnits(rules)),
      removed,
    ).map((own) => (own.feature === time?.feature ? alongTime(time, inOwnUnits(rules)) : own));
  const bent = transforms.find(({ feature, asinh }) => asinh && inOwnUnits(rules).has(features[feature]!.column));
  if (bent)
    throw new InputError(
      "BAD_RULE",
      `The model given by --from has rescaled "${features[bent.feature]!.column}", so it cannot keep a rule on that column's slope or curvature. Fit anew.`,
    );
  // After a fitted model, the training table holds the target's labels, unless another one does.
  const sourceSide = start && !labelledTarget ? "target" : "source";
  const lacking = sourceSide === "target" ? lackingOffset({ table: source.table, x }, features, transforms) : [];
  const own = { x, offsets: sourceSide === "target" ? transforms : [] };
  const trainedOn = labelledTarget ? [own, { x: encoder.encode(labelledTarget.table).x, offsets: transforms }] : [own];
  const ofColumns = start
    ? extendStats(start.stats, trainedOn, features)
    : fitStats(trainedOn, encoder, ignoredBy(rules), removed);
  const stats = time ? withTime(ofColumns, time) : ofColumns;
  applyTransforms(transforms, x, features, sourceSide);

  const encoding = { encoder, transforms, stats, rules, roles };
  const unlabelled = target && withWeightsOf(encodeRows(encoding, target), target, roles);
  const labelled = labelledTarget && encodeLabelled(encoding, labelledTarget, labels);
  const rows = {
    ...withWeightsOf(withExposure(ruledRows(source.table, x, rules), source.table, roles), source.table, roles),
    y: source.y,
    ...(domains && { domains: domains.ids }),
    ...(groups && { groups: groups.ids }),
    ...(sourceSide === "target" && copiesIn(x, source.y, labels)),
  };
  return {
    ...encoding,
    data: {
      source: rows,
      target: unlabelled && { x: unlabelled.x, columns: unlabelled.columns },
      labelledTarget: labelled?.rows ?? (start || foreign ? rows : undefined),
      ...(foreign && { foreign }),
      features: withRegionFeatures(features, rules),
    },
    sourceSide,
    target: unlabelled,
    warnings: [...lacking, ...(unlabelled?.warnings ?? []), ...(labelled?.warnings ?? [])],
  };
}

function copiesIn(x: Matrix<Float32Array>, y: Float64Array, labels: LabelEncoder): Pick<LabelledRows, "groups"> {
  const groups = findCopies(x, taskOf(labels).amounts(y), []);
  return groups ? { groups } : {};
}

function encodeLabelled(
  encoding: Encoding,
  { table, y }: Labelled,
  labels: LabelEncoder,
): { rows: LabelledRows; warnings: Warning[] } {
  const { x, columns, warnings } = withWeightsOf(encodeRows(encoding, table), table, encoding.roles);
  return { rows: { x, columns, y, ...copiesIn(x, y, labels) }, warnings: warnings.filter(isAboutReading) };
}

/** Adds the labelled target to tables that were encoded without it. The target is read anew, since less of it is now new. */
export function withLabelledTarget(
  encoded: EncodedTables,
  { labelledTarget, target, labels }: PreparedTable,
): EncodedTables {
  const { encoder, transforms, rules, roles } = encoded;
  const trainedOn = [{ x: encoder.encode(labelledTarget!.table).x, offsets: transforms }];
  const encoding = {
    encoder,
    transforms,
    rules,
    roles,
    stats: extendStats(encoded.stats, trainedOn, encoder.features),
  };
  const { rows, warnings } = encodeLabelled(encoding, labelledTarget!, labels);
  const unlabelled = target && withWeightsOf(encodeRows(encoding, target), target, roles);
  return {
    ...{ ...encoded, ...encoding, data: { ...encoded.data, labelledTarget: rows } },
    target: unlabelled,
    warnings: [...(unlabelled?.warnings ?? []), ...warnings],
  };
}

/** The source as the encoder gave it, for `encodeTables` to take over again. No transform has touched its effects. */
export function sourceAnew({ encoder, source }: PreparedTable): Matrix<Float32Array> {
  const effects = encoder.features.flatMap(({ role }, at) => (role === "effect" ? [columnOf(source.x, at)] : []));
  return withCrossFitted(encoder.encode(source.table).x, encoder, effects);
}

/** The labelled target is trained on, so none of its cells is new to the model. */
const isAboutReading = ({ code }: Warning): boolean => code !== "OUT_OF_RANGE" && code !== "MORE_BLANKS";

/** Warns if rows that are taken for the target's lie nearer the source's mean, which is 0 once encoded. */
function lackingOffset(
  { table, x }: { table: Table; x: Matrix },
  features: readonly Feature[],
  transforms: readonly Transform[],
): Warning[] {
  const moved = transforms.filter(({ offset }) => offset !== 0);
  const lead = moved.map(({ feature, offset }) => offset * (presentMean(x, features, feature) - offset / 2));
  const message =
    `The model given by --from takes an offset off ${quoted(moved.map(({ feature }) => features[feature]!.column))}, ` +
    `but the rows of ${table.name} seem not to have it, and would be misread. Give rows of the target, or fit anew.`;
  return mean(lead) < 0 ? [{ code: "OFFSET_MISSING", message }] : [];
}

function presentMean(x: Matrix, features: readonly Feature[], feature: number): number {
  const present = upTo(x.rows).filter((row) => !isMissing(x, features, row, feature));
  return mean(present.map((row) => x.data[row * x.cols + feature]!));
}
