import { tableFromRecords } from "@shiftwise/datasets";
import { isInputError } from "@shiftwise/core";
import { fitTable, type FitTableOptions } from "@shiftwise/pipeline";
import type { Benchmark, Result } from "../benchmark.js";
import { CAUSES, type Scenario, simulateShift } from "../harm/simulate.js";
import { eachSeed } from "../seeds.js";
import { geometricMean, mean } from "../statistics.js";

const SHIFTS = { full: 200, quick: 2 };
/** `--validate` draws other shifts, from this number on. */
const FIRST_FOR_VALIDATION = 10_000;
const HARMED = 1.1;
/** In standard deviations between class centres. */
const WELL_SEPARATED = 3;

/** Each loss is the RMSE or the log loss on fresh target rows. */
export interface HarmRow extends Scenario {
  readonly seed: number;
  /** What `auto` chose. */
  readonly method: string;
  readonly auto: number;
  readonly sourceOnly: number;
  /** For true label shifts, unless the method refused the tables. */
  readonly labelShift?: number;
  readonly coverage: number;
  readonly expectedInRange: boolean;
}

async function runShift(seed: number): Promise<HarmRow> {
  const { scenario, ...rows } = simulateShift(seed);
  const [source, target, fresh] = [rows.source, rows.target, rows.fresh].map((each) => tableFromRecords(each));
  const task = scenario.classes > 0 ? "classification" : "regression";
  async function score(
    method: FitTableOptions["method"],
  ): Promise<Pick<HarmRow, "method" | "coverage" | "expectedInRange"> & { loss: number }> {
    const { model, report } = await fitTable(source!, { label: "y", task, target, method });
    const scores = await model.evaluate(fresh!);
    const [loss, actual] =
      scores.task === "regression" ? [scores.rmse, scores.rmse] : [scores.logLoss, scores.accuracy];
    const { low, high } = report.expected!;
    return { loss, method: report.method, coverage: scores.coverage, expectedInRange: low <= actual && actual <= high };
  }
  const { loss: auto, ...chosen } = await score("auto");
  const sourceOnly = await score("source-only");
  const labelShift =
    scenario.cause === "label shift"
      ? await score("label-shift").catch((error: unknown) => {
          if (!isInputError(error) || error.code !== "BAD_METHOD") throw error;
        })
      : undefined;
  return { seed, ...scenario, ...chosen, auto, sourceOnly: sourceOnly.loss, labelShift: labelShift?.loss };
}

/** The share of `label-shift`'s summed gain over `source-only` that `auto` has too. */
function gainKept(rows: readonly HarmRow[]): number {
  const gain = (arm: "auto" | "labelShift"): number =>
    rows.reduce((sum, row) => sum + row.sourceOnly - (row[arm] ?? row.sourceOnly), 0);
  return gain("labelShift") > 0 ? gain("auto") / gain("labelShift") : 1;
}

export function summariseHarm(rows: readonly HarmRow[]): Result {
  const ratiosOf = (some: readonly HarmRow[]): number[] => some.map(({ auto, sourceOnly }) => auto / sourceOnly);
  const figures = (some: readonly HarmRow[]): Record<string, number> => ({
    shifts: some.length,
    shareHarmed: mean(ratiosOf(some).map((ratio) => Number(ratio > HARMED))),
    worstHarm: Math.max(...ratiosOf(some)),
    lossOverSourceOnly: geometricMean(ratiosOf(some)),
    meanCoverage: mean(some.map(({ coverage }) => coverage)),
    expectedInRange: mean(some.map(({ expectedInRange }) => Number(expectedInRange))),
  });
  const labelShifts = rows.filter(({ cause }) => cause === "label shift");
  const byCause = CAUSES.map((cause) => [cause, rows.filter((row) => row.cause === cause)] as const);
  return {
    metrics: {
      ...figures(rows),
      labelShiftGainKept: gainKept(labelShifts.filter(({ separation }) => separation! >= WELL_SEPARATED)),
      overlappingGainKept: gainKept(labelShifts.filter(({ separation }) => separation! < WELL_SEPARATED)),
    },
    byCause: Object.fromEntries(byCause.flatMap(([cause, some]) => (some.length > 0 ? [[cause, figures(some)]] : []))),
    shifts: rows,
  };
}

export const harm: Benchmark = {
  name: "harm",
  summary: "How often auto does worse than source-only, on 200 simulated shifts",
  async run({ quick, validate, seeds = quick ? SHIFTS.quick : SHIFTS.full, seedRunner, log }) {
    const rows = await eachSeed({ seeds, seedRunner }, async (seed) => {
      const row = await runShift(seed + (validate ? FIRST_FOR_VALIDATION : 0));
      log(JSON.stringify(row));
      return row;
    });
    return summariseHarm(rows);
  },
};
