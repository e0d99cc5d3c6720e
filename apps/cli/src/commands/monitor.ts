import { setFlagsFromString } from "node:v8";
import { withChunkedTable } from "@shiftwise/datasets/node";
import { monitor, type Monitoring, type MonitorOptions, type Period } from "@shiftwise/model/monitor";
import { readModel } from "@shiftwise/pipeline/node";
import { aligned, amount, percent, printable, printJson, printWarnings } from "../output.js";
import { type CommonFlags, readOptions } from "./flags.js";
import { checkReport, writeReport } from "./report.js";

export interface MonitorFlags extends CommonFlags, MonitorOptions {
  readonly failOnAlert?: boolean;
  readonly report?: string;
  readonly json?: boolean;
}

const COLUMNS_SHOWN = 3;

export async function runMonitor(modelPath: string, data: string, flags: MonitorFlags): Promise<void> {
  // Chunks that are done with would else pile up.
  setFlagsFromString("--heap-growing-percent=50");
  const { every, time, coverage, sets, domain } = flags;
  const model = await readModel(modelPath);
  await checkReport(flags.report, [modelPath, data]);
  const found = await withChunkedTable(data, readOptions(flags), (rows) =>
    monitor(model, rows, { every, time, coverage, sets, domain }),
  );
  printWarnings(found.warnings);
  await writeReport(flags.report, ({ reportOnMonitoring }) => reportOnMonitoring(found));
  if (flags.json) printJson(found);
  else console.log(describe(found, model.task === "regression").join("\n"));
  if (flags.failOnAlert && found.periods.some(({ alert }) => alert)) process.exitCode = 1;
}

function describe({ time, periods }: Monitoring, isAmount: boolean): string[] {
  const [name, show] = isAmount ? ["RMSE", amount] : ["accuracy", percent];
  const orDash = (value: number | null, as: (value: number) => string): string => (value === null ? "-" : as(value));
  const lineOf = ({ start, rows, labelled, expected, actual, bias, coverage, shifted, alert }: Period): string[] => [
    ...[
      `${start}`,
      `${rows}`,
      `${labelled}`,
      `${show(expected.value)} (${show(expected.low)} to ${show(expected.high)})`,
    ],
    ...[orDash(actual, show), orDash(bias, show), orDash(coverage, percent), alert ? "ALERT" : ""],
    shifted
      .slice(0, COLUMNS_SHOWN)
      .map((column) => column.name)
      .join(", "),
  ];
  const header = [time ?? "First row", "Rows", "Labels", `Expected ${name}`, "Real", "Bias", "Coverage", "", "Moved"];
  const alerts = periods.flatMap(({ start, alert }) => (alert ? [printable(`${start}: ${alert}`)] : []));
  return [...aligned([header, ...periods.map(lineOf)]), "", ...(alerts.length > 0 ? alerts : ["No alerts."])];
}
