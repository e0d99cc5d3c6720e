// From a period's sums to its scores and its alert.
import type { ColumnFinding } from "./column-watch.js";
import { type Check, type ErrorWatch, fails } from "./error-watch.js";
import { evidenceOf } from "./moves.js";
import type { AlertCause, Period } from "./results.js";
import { changedColumns, type Slopes } from "./slopes.js";
import { figure, percent } from "./wording.js";

/** Sums over some rows, each under its weight. */
export class Sums {
  rows = 0;
  private weight = 0;
  private squares = 0;
  readonly totals: number[] = [];

  add(values: readonly number[], weight = 1): void {
    [this.rows, this.weight, this.squares] = [this.rows + 1, this.weight + weight, this.squares + weight ** 2];
    values.forEach((value, at) => (this.totals[at] = (this.totals[at] ?? 0) + weight * value));
  }

  get means(): number[] {
    return this.totals.map((total) => total / this.weight);
  }

  /** How many unweighted rows would say as much. */
  get effective(): number {
    return this.weight ** 2 / this.squares;
  }
}

export interface PeriodSums {
  /** Over all rows: whether each is unfamiliar. */
  readonly all: Sums;
  readonly forecast: Sums;
  /** Over the labelled rows: whether each is covered, and then its errors. */
  readonly errors: Sums;
  /** The same rows without weights: each check's excess and variance, with that of coverage last. */
  readonly excesses: Sums;
  readonly slopes: Float64Array;
}

export interface Judge {
  readonly watch: ErrorWatch;
  readonly slopes: Slopes;
  /** How many rows the model's memory of its errors rests on. */
  readonly heldOut: number;
  readonly coverage: number;
}

/** A row is unfamiliar from this `score`. Less than this `share` of such rows is a trifle. */
export const UNFAMILIAR = { score: 0.99, share: 0.25, nats: 10 };
/** This many times the misses aimed at are a trifle. */
const MORE_MISSES = 1.3;
/** Moves that together shift predictions by less than this share of the label's spread are trifles. */
const LEAST_EFFECT = 0.2;
/** A period with fewer labels or rows is also judged together with those before it, until they have so many. */
const AMPLE = { labels: 100, rows: 20 };
const COLUMNS_NAMED = 3;

export function excessOfMiss(isCovered: boolean, coverage: number): [number, number] {
  const allowed = Math.min(MORE_MISSES * (1 - coverage), 1 - coverage / 2);
  return [Number(!isCovered) - allowed, allowed * (1 - allowed)];
}

function symptomsIn(periods: readonly PeriodSums[], { watch, slopes, heldOut, coverage }: Judge): string[] {
  const total = (at: number): number => periods.reduce((sum, { excesses }) => sum + (excesses.totals[at] ?? 0), 0);
  const rows = periods.reduce((sum, { excesses }) => sum + excesses.rows, 0);
  const misses: Check = {
    symptom: `clearly fewer than ${percent(coverage)} of the labels are covered`,
    step: 1,
    kin: 1,
  };
  const failed = [...watch.checks, misses].flatMap((check, at) =>
    fails(check, total(2 * at), total(2 * at + 1), rows / heldOut) ? [check.symptom] : [],
  );
  // An error in the level shows in every column that is not centred.
  const isBiased = watch.checks.some(({ symptom, isOfLevel }) => isOfLevel && failed.includes(symptom));
  const [column] = isBiased
    ? []
    : changedColumns(
        periods.map((each) => each.slopes),
        slopes,
      );
  return [...(column === undefined ? [] : [`the errors follow "${column}"`]), ...failed].slice(0, COLUMNS_NAMED);
}

/** The period at this place, and before it as many small ones as make up the `ample` rows. */
function withEarlier<Each>(
  all: readonly Each[],
  place: number,
  rowsOf: (period: Each) => number,
  ample: number,
): Each[] {
  let [first, rows] = [place, rowsOf(all[place]!)];
  // A large period would speak for itself alone.
  while (rows < ample && first > 0 && rowsOf(all[first - 1]!) < ample) rows += rowsOf(all[--first]!);
  return all.slice(first, place + 1);
}

const over = ({ length }: readonly unknown[]): string => (length > 1 ? `over the last ${length} periods, ` : "");

/** What the labels of the period at this place contradict, in words. */
function contradictionAt(all: readonly PeriodSums[], place: number, judge: Judge): string | undefined {
  if (all[place]!.excesses.rows === 0) return undefined;
  for (const some of [[all[place]!], withEarlier(all, place, ({ excesses }) => excesses.rows, AMPLE.labels)]) {
    const symptoms = symptomsIn(some, judge);
    if (symptoms.length > 0) return over(some) + symptoms.join(", and ");
  }
  return undefined;
}

const named = (columns: readonly ColumnFinding[]): string =>
  columns
    .slice(0, COLUMNS_NAMED)
    .map(({ name, change }) => `"${name}" ${change}`)
    .join("; ") + (columns.length > COLUMNS_NAMED ? `; and ${columns.length - COLUMNS_NAMED} more` : "");

function movedInputs(
  { all }: PeriodSums,
  findings: readonly ColumnFinding[],
  { watch, heldOut }: Judge,
): string | undefined {
  const moved = findings.filter(({ isUnusual, isBroken }) => isUnusual && !isBroken);
  const effect = Math.hypot(...moved.map((each) => each.effect));
  if (effect >= LEAST_EFFECT * watch.unit)
    return `${named(moved)}. That shifts predictions by about ${figure(effect, 2)}`;
  const share = { bin: 0, isCumulative: false, was: 1 - UNFAMILIAR.score, now: all.means[0]! };
  // A column that moved explains unfamiliar rows, and has been weighed by its effect.
  const isUnfamiliar =
    findings.length === 0 && share.now >= UNFAMILIAR.share && evidenceOf(share, all.rows, heldOut) > UNFAMILIAR.nats;
  return isUnfamiliar
    ? `${percent(share.now)} of the rows are unlike the training rows, though no one column stands out`
    : undefined;
}

export function verdictAt<Tally extends PeriodSums>(
  all: readonly Tally[],
  place: number,
  findingsIn: (periods: readonly Tally[]) => ColumnFinding[],
  judge: Judge,
): Omit<Period, "start"> {
  const sums = all[place]!;
  const [own, pooled] = [findingsIn([sums]), withEarlier(all, place, (each) => each.all.rows, AMPLE.rows)];
  const some = pooled.length === 1 || own.some(({ isUnusual }) => isUnusual) ? [sums] : pooled;
  const findings = (some.length > 1 ? findingsIn(some) : own).toSorted(
    (first, second) => second.effect - first.effect || second.size - first.size,
  );
  const broken = findings.filter(({ isBroken }) => isBroken);
  const [contradiction, moved] = [contradictionAt(all, place, judge), movedInputs(sums, findings, judge)];
  const said: [AlertCause, string | false | undefined][] = [
    [
      "a column broke",
      broken.length > 0 &&
        `${over(some)}${named(broken)}${contradiction ? `. As a likely result, ${contradiction}` : ""}`,
    ],
    ["the rule changed", broken.length === 0 && contradiction],
    ["inputs moved", moved && over(some) + moved],
  ];
  const causes = said.filter(([, words]) => words);
  const [coverage = null, ...errors] = sums.errors.means;
  const labelled = sums.errors.rows;
  return {
    ...{ rows: sums.all.rows, labelled },
    expected: judge.watch.expected(
      sums.forecast.means,
      sums.forecast.effective,
      (labelled > 0 ? sums.errors : sums.forecast).effective,
    ),
    ...(labelled > 0 ? judge.watch.scores(errors) : { actual: null, bias: null }),
    coverage,
    shifted: findings.map(({ name, effect, size, change }) => ({ name, effect, size, change })),
    alert: causes.map(([cause, words]) => `${cause[0]!.toUpperCase()}${cause.slice(1)}: ${words}.`).join(" ") || null,
    causes: causes.map(([cause]) => cause),
  };
}
