// The column that orders the rows, and where the target lies along it.
import { InputError } from "@shiftwise/core";
import { atShare } from "@shiftwise/core/statistics";
import { findColumn, matchName, placeOf, readTimes, type Table, type TableEncoder } from "@shiftwise/datasets";
import { type BoundRule, kindOf, type ModelParts, scaleOf, timeColumnOf } from "@shiftwise/model/parts";
import { withoutStrays } from "./column-stats.js";

export interface Timeline {
  readonly column: string;
  readonly feature: number;
  readonly isDate: boolean;
  /** Whether the user named it. */
  readonly isGiven: boolean;
  /** For each source row. Like all times here, as the encoder scales them. */
  readonly times: Float64Array;
  /** The first and the last of those, without a few that lie far off. */
  readonly start: number;
  readonly end: number;
  /** How far past the end the model will be used. It is 0 for a target within the source's time. */
  readonly horizon: number;
  /** Whether a rule shapes the prediction along it. The rule then says how the trend goes on. */
  readonly isRuled: boolean;
  /** How far a trend is followed, as in a `Transform`, and a weight for each source row. Forward folds set both. */
  readonly reach: number;
  readonly weights?: Float64Array;
}

interface Tables {
  readonly source: Table;
  /** Rows from where the model will be used. */
  readonly target?: Table;
  readonly encoder: TableEncoder;
  readonly rules: readonly BoundRule[];
}

/** Without a target, the model is taken to be used for this share of the source's span. */
const USUAL_HORIZON = 0.2;

/** A column's times as the encoder scales them, to the same digits. */
export function scaledTimes(encoder: TableEncoder, table: Table, column: string): Float64Array {
  const { mean, deviation } = scaleOf(encoder, column);
  return readTimes(encoder.asTrained(table), column).values.map((time) => Math.fround((time - mean) / deviation));
}

export const present = (times: Float64Array): Float64Array => times.filter((time) => !Number.isNaN(time)).sort();

/** The header's spelling of the column that `time` names. A model to go on from keeps its own. */
export function findTime(table: Table, time: string | undefined, start?: ModelParts): string | undefined {
  if (time === undefined) return undefined;
  const [column, had] = [findColumn(table, time, "the time"), start && timeColumnOf(start)];
  if (!start || (had !== undefined && matchName(table.columns, had) === column)) return column;
  throw new InputError(
    "BAD_OPTION",
    `The model given by --from has ${had === undefined ? "no time column" : `the time "${had}"`}. Leave out --time, or fit anew.`,
  );
}

function refuseUnfit({ source, encoder }: Tables, column: string): void {
  const { values } = readTimes(source, column);
  const gap = values.findIndex(Number.isNaN);
  const refusal = (problem: string): InputError => new InputError("BAD_TIME", `${source.name}${problem}.`);
  if (gap >= 0)
    throw refusal(`, ${placeOf(source, gap)}: the time "${column}" is blank. Fill it in, or remove the row`);
  if (values.every((time) => time === values[0]))
    throw refusal(`: all rows have one time in "${column}". Leave out --time`);
  if (!encoder.features.some((feature) => feature.column === column && feature.role === "value"))
    throw refusal(
      `: "${column}" is the time, so it must be an input. Give it no other role, and do not drop or ignore it`,
    );
}

/** The `given` column, or else a lone date without blanks that most of the target lies beyond. */
export function timelineOf(tables: Tables, given?: string): Timeline | undefined {
  const { source, target, encoder, rules } = tables;
  const dates = encoder.columns.filter(({ type }) => type === "date");
  const column = given ?? (target && dates.length === 1 && !dates[0]!.mayBeMissing ? dates[0]!.name : undefined);
  if (column === undefined) return undefined;
  if (given !== undefined) refuseUnfit(tables, column);
  const times = scaledTimes(encoder, source, column);
  const usual = withoutStrays(times.toSorted());
  const [start, end] = [usual[0]!, usual.at(-1)!];
  // A target that lacks the column is refused when it is encoded.
  const hasTimes = target && matchName(target.columns, column) !== undefined;
  const later = hasTimes ? present(scaledTimes(encoder, target, column)) : [];
  const isAhead = atShare(later, 0.5) > end;
  if (given === undefined && !isAhead) return undefined;
  return {
    ...{ column, times, start, end, isGiven: given !== undefined, reach: 0 },
    feature: encoder.features.findIndex((feature) => feature.column === column),
    isDate: dates.some(({ name }) => name === column),
    horizon: later.length === 0 ? USUAL_HORIZON * (end - start) : isAhead ? atShare(later, 0.95) - end : 0,
    isRuled: rules.some((rule) => kindOf(rule).about === "slopes" && rule.columns.includes(column)),
  };
}

/** The timeline, if the model is for times to come. */
export const aheadOf = ({ time }: { readonly time?: Timeline }): Timeline | undefined =>
  time && time.horizon > 0 ? time : undefined;
