import type { Monitoring, Period } from "@shiftwise/model/monitor";
import type { Report, Series } from "@shiftwise/report";
import { counted, percent } from "../wording/words.js";
import { gravestFirst } from "./gravity.js";
import { amount } from "./numbers.js";

type Point = Series["points"][number];

const COLUMNS_DRAWN = 6;
const ALL_DIGITS = 15;
const DAY_MS = 86_400_000;

/** Gravest first. */
const ADVICE: Readonly<Record<Period["causes"][number], string>> = {
  "a column broke": "Mend the broken column where the rows come from, before any update learns from it.",
  "the rule changed": "Give the new labels to shiftwise update.",
  "inputs moved": "Label some of the moved rows, to see whether the model still holds there.",
};

/** The page's contents for what `monitor` found. */
export function reportOnMonitoring(found: Monitoring): Report {
  const { label, time, periods, warnings } = found;
  const alerts = periods.filter(({ alert }) => alert);
  const causes = new Set<string>(alerts.flatMap((period) => period.causes));
  const hasLabels = periods.some(({ labelled }) => labelled > 0);
  return {
    title: `Shiftwise: monitoring "${label}"`,
    verdict: {
      headline: headlineOf(periods, alerts.length),
      figures: figuresOf(periods),
      reasons: alerts
        .toReversed()
        .map(({ start, alert }) => `From ${time === undefined ? "row " : ""}${start}. ${alert}`),
      advice: Object.entries(ADVICE).flatMap(([cause, advice]) => (causes.has(cause) ? [advice] : [])),
    },
    warnings: gravestFirst(warnings),
    timeline: {
      notes: [
        `Each period is ${lengthOf(found)}, and is drawn at its start.`,
        ...(hasLabels ? [] : ["No row has a label, so the real score, the coverage and the bias are unknown."]),
      ],
      timeLabel: time ?? "row",
      isDate: typeof periods[0]?.start === "string",
      series: [...scoreSeries(found), ...columnSeries(found)],
    },
  };
}

const isOfClasses = (periods: readonly Period[]): boolean => periods[0]?.expected.metric !== "rmse";
const scoreName = (periods: readonly Period[]): string => (isOfClasses(periods) ? "Accuracy" : "Error (RMSE)");

function lengthOf({ every, time }: Monitoring): string {
  if (typeof every === "string") return `a ${every}`;
  return time === undefined ? counted(every, "row") : `a step of ${amount(every)} in "${time}"`;
}

function headlineOf(periods: readonly Period[], alerts: number): string {
  if (alerts === 0) return "No period raised an alert.";
  if (periods.length === 1) return "The only period raised an alert.";
  const latest = periods.at(-1)!.alert ? "among them the latest" : "but not the latest";
  return `${alerts} of ${periods.length} periods raised an alert, ${latest}.`;
}

function figuresOf(periods: readonly Period[]): Report["verdict"]["figures"] {
  const total = (field: "rows" | "labelled"): string =>
    amount(
      periods.reduce((sum, period) => sum + period[field], 0),
      ALL_DIGITS,
    );
  const rows = { name: "Rows", value: total("rows"), note: `${total("labelled")} with a label` };
  if (periods.length === 0) return [rows];
  const { actual, expected } = periods.at(-1)!;
  const show = isOfClasses(periods) ? percent : amount;
  const latest = {
    name: `${scoreName(periods)}, latest period`,
    value: actual === null ? "No labels" : show(actual),
    note: `Expected ${show(expected.low)} to ${show(expected.high)}`,
  };
  return [rows, latest];
}

const over = (periods: readonly Period[], values: (period: Period) => Partial<Point>): Point[] =>
  periods.map((period) => ({
    time: typeof period.start === "string" ? Date.parse(period.start) / DAY_MS : period.start,
    hasAlert: period.alert !== null,
    ...values(period),
  }));

function scoreSeries({ periods, coverage }: Monitoring): Series[] {
  const isShare = isOfClasses(periods);
  const biased = [...new Set(periods.flatMap(({ biasedClass }) => biasedClass ?? []))];
  const whose = biased.length === 1 ? `"${biased[0]}"` : "the class that is furthest off";
  return [
    {
      name: scoreName(periods),
      isShare,
      note: "The line and its band are expected from the inputs alone.",
      points: over(periods, ({ expected: { value, low, high }, actual }) => ({
        expected: value,
        low,
        high,
        real: actual ?? undefined,
      })),
    },
    {
      name: "Coverage",
      isShare: true,
      aim: coverage,
      span: [coverage, 1],
      note: `The share of labels inside their ${isShare ? "sets of classes" : "intervals"}.`,
      points: over(periods, (period) => ({ real: period.coverage ?? undefined })),
    },
    {
      name: "Bias",
      isShare,
      aim: 0,
      note: `Above 0, ${isShare ? `the chance of ${whose} is` : "predictions are"} too high.`,
      points: over(periods, ({ bias }) => ({ real: bias ?? undefined })),
    },
  ];
}

/** The columns whose moves did most, all on one scale. */
function columnSeries({ label, periods }: Monitoring): Series[] {
  const largest = new Map<string, number>();
  for (const { name, effect } of periods.flatMap(({ shifted }) => shifted))
    largest.set(name, Math.max(effect, largest.get(name) ?? 0));
  const columns = [...largest].sort((first, second) => second[1] - first[1]).slice(0, COLUMNS_DRAWN);
  const isShare = isOfClasses(periods);
  return columns.map(([name]) => ({
    name: `Move in "${name}"`,
    isShare,
    span: [0, columns[0]![1]],
    note: `How far it shifts ${isShare ? "the chances" : `the predicted "${label}"`}.`,
    points: over(periods, ({ shifted }) => ({ real: shifted.find((each) => each.name === name)?.effect ?? 0 })),
  }));
}
