import { deriveKey, type Feature, type Key, type Matrix, type Warning } from "@shiftwise/core";
import { overlapWarnings, separatorWarnings } from "../diagnosis/advice.js";
import type { FitReport } from "../fit-report.js";
import type { Diagnosis } from "../diagnosis/diagnose.js";
import { diagnoseInBlocks } from "../diagnosis/in-blocks.js";
import { pairColumns, quoted } from "../diagnosis/columns.js";
import type { Schedule } from "../jobs/schedule.js";
import type { PreparedTable } from "../prepare.js";
import { ignoredBy } from "../rules/bind.js";
import { ruledRows, withRegionFeatures } from "../rules/columns.js";
import { mean, upTo } from "../statistics.js";
import { findCopies } from "./copies.js";
import { type EncodedRows, encodeRows, type Encoding } from "./encode.js";
import { findOffsets, type Offsets } from "./offset.js";
import { scaleOf } from "./odd-cells.js";
import type { TableData } from "./rows.js";
import { extendSeen, fitSeen } from "./seen.js";
import { fitTaming, isMissing, type Moves, tame, type Taming, withOffsets } from "./taming.js";

/** What the unlabelled target shows, before any training. */
export interface Survey {
  readonly diagnosis: Diagnosis;
  readonly offsets: Offsets;
  /** By feature: how far each of the offsets' columns moved, as the encoder scales it. */
  readonly moves: Moves;
}

/** Compares the source with the target over the columns that the model may use. */
export async function surveyTarget(
  schedule: Schedule,
  { source, target, encoder, labels, rules }: PreparedTable,
  seed: number,
  key: Key,
): Promise<Survey | undefined> {
  if (!target || Math.min(target.rows, source.table.rows) < 2) return undefined;
  // Refuses a target that lacks an input, in the words that prediction would use.
  encoder.encode(target);
  const used = new Set(encoder.features.map(({ column }) => column));
  for (const column of ignoredBy(rules)) used.delete(column);
  const drop = source.table.columns.filter((column) => !used.has(column));
  const isClasses = labels.task === "classification";
  const { diagnosis, tables } = await diagnoseInBlocks(
    schedule,
    { source: source.table, target },
    { drop, seed, ...(isClasses && { label: labels.column, task: labels.task }) },
    isClasses ? source.y : undefined,
  );
  const offsets = diagnosis.shifted
    ? findOffsets(pairColumns(tables, drop).pairs, diagnosis, deriveKey(key, "offsets"))
    : { columns: [], sizes: [], explains: false };
  const moves = encoder.features.flatMap(({ column, role }, feature): [number, number][] => {
    const size = role === "value" ? offsets.sizes[offsets.columns.indexOf(column)] : undefined;
    return size === undefined ? [] : [[feature, size / scaleOf(encoder, column).deviation]];
  });
  return { diagnosis, offsets, moves: new Map(moves) };
}

export interface EncodedTables extends Encoding {
  readonly data: TableData;
  /** Whether the training table was read as the source's rows, or as the target's. */
  readonly sourceSide: "source" | "target";
  readonly target?: EncodedRows;
  readonly warnings: readonly Warning[];
}

/** Encodes all the tables for the network, the source in place. The `removed` offsets are taken off the target's rows. */
export function encodeTables(
  { source, target, labelledTarget, foreign, domains, groups, encoder, labels, rules }: PreparedTable,
  removed: Moves,
  parent?: Encoding,
): EncodedTables {
  const { features } = encoder;
  const taming =
    parent?.taming ??
    withOffsets(fitTaming(source.x, features, labels.task === "regression" ? source.y : undefined), removed);
  // After a fitted model, the training table holds the target's labels, unless another one does.
  const sourceSide = parent && !labelledTarget ? "target" : "source";
  const lacking = sourceSide === "target" ? lackingOffset(source, features, taming) : [];
  const trainedOn = [
    { x: source.x, offsets: sourceSide === "target" ? taming : [] },
    ...(labelledTarget ? [{ x: encoder.encode(labelledTarget.table).x, offsets: taming }] : []),
  ];
  const seen = parent ? extendSeen(parent.seen, trainedOn, features) : fitSeen(trainedOn, encoder, ignoredBy(rules));
  tame(taming, source.x, features, sourceSide);

  const encoding = { encoder, taming, seen, rules };
  const [unlabelled, labelled] = [target, labelledTarget?.table].map((table) => table && encodeRows(encoding, table));
  const copies = labelled && findCopies(labelled.x, labels.task === "regression" ? labelledTarget!.y : undefined, []);
  return {
    ...encoding,
    data: {
      source: {
        ...ruledRows(source.table, source.x, rules),
        y: source.y,
        ...(domains && { domains: domains.ids }),
        ...(groups && { groups: groups.ids }),
      },
      target: unlabelled && { x: unlabelled.x, columns: unlabelled.columns },
      labelledTarget: labelled && {
        ...{ x: labelled.x, columns: labelled.columns, y: labelledTarget!.y },
        ...(copies && { groups: copies }),
      },
      ...(foreign && { foreign }),
      features: withRegionFeatures(features, rules),
    },
    sourceSide,
    target: unlabelled,
    warnings: [...lacking, ...(unlabelled?.warnings ?? []), ...(labelled?.warnings ?? []).filter(isAboutReading)],
  };
}

/** The labelled target is trained on, so none of its cells is new to the model. */
const isAboutReading = ({ code }: Warning): boolean => code !== "OUT_OF_RANGE";

/** Warns if rows that are taken for the target's lie nearer the source's mean, which is 0 once encoded. */
function lackingOffset({ table, x }: PreparedTable["source"], features: readonly Feature[], taming: Taming): Warning[] {
  const moved = taming.filter(({ offset }) => offset !== 0);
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

export function shiftReport(survey?: Survey): FitReport["shift"] {
  if (!survey) return undefined;
  const { weights, warnings, advice, onlyIn, ...findings } = survey.diagnosis;
  return findings;
}

/** The others concern reading and comparing the tables, and are given elsewhere or not needed. */
export function shiftWarnings(survey?: Survey): Warning[] {
  if (!survey) return [];
  const separating = survey.diagnosis.columns.filter(({ separates }) => separates);
  return [...overlapWarnings(survey.diagnosis), ...separatorWarnings(separating, false)];
}
