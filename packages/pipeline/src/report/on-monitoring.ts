import type { Monitoring, Period } from "@shiftwise/model/monitor";
import type { Report, Series } from "@shiftwise/report";
import { figure, percent } from "../wording/words.js";

const COLUMNS_DRAWN = 6;
const DAY_MS = 86_400_000;

const ADVICE: Readonly<Record<Period["causes"][number], string>> = {
  "a column broke": "Mend the broken column where the rows come from, before any update learns from it.",
  "the rule changed": "Give the new labels to shiftwise update.",
  "inputs moved": "Label some of the moved rows, to see whether the model still holds there.",
};

/** The page's contents for what `monitor` found. */
export function reportOnMonitoring({ label, time, coverage, periods, warnings }: Monitoring): Report {
  const [alerts, last] = [periods.filter(({ alert }) => alert), periods.at(-1)];
  const isRmse = last?.expected.metric === "rmse";
  const [score, show] = isRmse ? ["RMSE", figure] : ["Accuracy", percent];
  const over = (values: (period: Period) => Partial<Series["points"][number]>): Series["points"] =>
    periods.map((period) => ({
      time: typeof period.start === "string" ? Date.parse(period.start) / DAY_MS : period.start,
      hasAlert: period.alert !== null,
      ...values(period),
    }));
  const largest = new Map<string, number>();
  for (const { name, effect } of periods.flatMap(({ shifted }) => shifted))
    largest.set(name, Math.max(effect, largest.get(name) ?? 0));
  const columns = [...largest].sort((first, second) => second[1] - first[1]).slice(0, COLUMNS_DRAWN);
  const series: Series[] = [
    {
      name: score,
      note: "The line and its band are expected from the inputs alone. Dots are real scores.",
      points: over(({ expected: { value, low, high }, actual }) => ({
        expected: value,
        low,
        high,
        real: actual ?? undefined,
      })),
    },
    { name: "Coverage", aim: coverage, points: over((period) => ({ real: period.coverage ?? undefined })) },
    {
      name: "Bias",
      aim: 0,
      note: "Above 0, predictions are too high.",
      points: over(({ bias }) => ({ real: bias ?? undefined })),
    },
    ...columns.map(([name]) => ({
      ...{ name, aim: 0, note: "How far its move shifts a prediction." },
      points: over(({ shifted }) => ({ real: shifted.find((each) => each.name === name)?.effect ?? 0 })),
    })),
  ];
  const count = (field: "rows" | "labelled"): string => `${periods.reduce((sum, period) => sum + period[field], 0)}`;
  return {
    title: `Shiftwise: monitoring "${label}"`,
    verdict: {
      headline:
        alerts.length === 0
          ? "No period raised an alert."
          : `${alerts.length} of ${periods.length} periods raised an alert${last!.alert ? ", among them the latest" : ", but not the latest"}.`,
      figures: [
        { name: "Rows", value: count("rows"), note: `${count("labelled")} with a label` },
        ...(last
          ? [
              {
                name: `${score}, latest period`,
                value: last.actual === null ? "No labels" : show(last.actual),
                note: `Expected ${show(last.expected.low)} to ${show(last.expected.high)}`,
              },
            ]
          : []),
      ],
      reasons: alerts
        .toReversed()
        .map(({ start, alert }) => `From ${time === undefined ? "row " : ""}${start}. ${alert}`),
      advice: [...new Set(alerts.flatMap(({ causes }) => causes))].map((cause) => ADVICE[cause]),
    },
    warnings,
    timeline: {
      notes: ["An upright line marks a period with an alert."],
      ...{ timeLabel: time ?? "row", isDate: typeof last?.start === "string", series },
    },
  };
}
