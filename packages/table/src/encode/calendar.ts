// Times are in days since 1970.

const dateOf = (days: number): Date => new Date(Math.round(days * 86_400_000));

export interface Cycle {
  /** In days. */
  readonly period: number;
  readonly parts: readonly string[];
  readonly partOf: (time: number) => number;
}

/** The ways in which time repeats, in UTC. Each part becomes an indicator. */
export const CYCLES = {
  day: {
    period: 1,
    parts: Array.from({ length: 12 }, (_, at) => `from ${2 * at}:00`),
    partOf: (time) => dateOf(time).getUTCHours() >> 1,
  },
  week: { period: 7, parts: "Sun Mon Tue Wed Thu Fri Sat".split(" "), partOf: (time) => dateOf(time).getUTCDay() },
  year: {
    period: 365,
    parts: "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" "),
    partOf: (time) => dateOf(time).getUTCMonth(),
  },
} as const satisfies Record<string, Cycle>;

export type CycleName = keyof typeof CYCLES;
export const CYCLE_NAMES = Object.keys(CYCLES) as CycleName[];

/** With fewer periods than this in the data, a cycle cannot be told from a trend. */
const LEAST_TURNS = 1.8;
/** Parts must differ by this many standard deviations of chance, and explain this share of what the trend leaves. */
const EVIDENCE = { deviations: 5, share: 0.01 };
/** With this many rows for each part, the hour and the weekday are always given, since they often act only through other columns. */
const AMPLE_ROWS = 200;

/** The cycles that the labels follow, by an analysis of variance of what a straight trend leaves. `times` may hold NaN. */
export function cyclesFollowed(times: Float64Array, labels: ArrayLike<number>): CycleName[] {
  const rows = Int32Array.from(times.keys()).filter((row) => !Number.isNaN(times[row]));
  const average = (value: (row: number) => number): number =>
    rows.reduce((sum, row) => sum + value(row), 0) / rows.length;
  const [middle, level] = [average((row) => times[row]!), average((row) => labels[row]!)];
  const spread = average((row) => (times[row]! - middle) ** 2);
  const slope = average((row) => (times[row]! - middle) * (labels[row]! - level)) / spread;
  const residual = (row: number): number => labels[row]! - level - slope * (times[row]! - middle);
  const total = average((row) => residual(row) ** 2);
  // That of evenly spread times with this variance, which one stray date cannot stretch much.
  const span = Math.sqrt(12 * spread);

  return CYCLE_NAMES.filter((name) => {
    const { period, parts, partOf } = CYCLES[name];
    if (span < LEAST_TURNS * period) return false;
    const tallies = parts.map(() => ({ count: 0, sum: 0 }));
    for (const row of rows) {
      const tally = tallies[partOf(times[row]!)]!;
      tally.count++;
      tally.sum += residual(row);
    }
    const seen = tallies.filter(({ count }) => count > 0);
    const share = seen.reduce((all, { count, sum }) => all + sum ** 2 / count, 0) / (rows.length * total);
    const freedom = seen.length - 1;
    if (period <= CYCLES.week.period && freedom > 0 && rows.length >= AMPLE_ROWS * seen.length) return true;
    // By chance, `rows × share` is about chi-squared.
    return share > EVIDENCE.share && rows.length * share > freedom + EVIDENCE.deviations * Math.sqrt(2 * freedom);
  });
}
