import type { Table } from "@shiftwise/datasets";
import { startExecution } from "./execution/execution.js";
import { adapt } from "./stages/adapt.js";
import { calibrate } from "./stages/calibrate.js";
import { diagnoseTarget } from "./stages/diagnose.js";
import { chooseFamily } from "./stages/family.js";
import type { FittedTable } from "./stages/fit-report.js";
import type { FitTableOptions } from "./stages/options.js";
import { prepare } from "./stages/prepare.js";
import { report } from "./stages/report.js";
import { review } from "./stages/review.js";
import { select } from "./stages/select.js";
import { train } from "./stages/train.js";

/** Fits a model that predicts one column of a table from the others, obeys the given rules, and says how sure it is. */
export async function fitTable(table: Table, options: FitTableOptions): Promise<FittedTable> {
  const prepared = prepare(table, options);
  prepared.notices.forEach((notice) => options.onNotice?.(notice));
  const execution = await startExecution(prepared, options);
  try {
    const diagnosed = await diagnoseTarget(prepared, execution.diagnosisJobs);
    const adapted = await adapt(diagnosed, execution.trainerFor(diagnosed));
    const problem = await chooseFamily(adapted, execution.trainerFor);
    const trainer = execution.trainerFor(problem);
    const plan = await select(problem, trainer);
    const trained = await train(problem, plan, trainer);
    const calibrated = calibrate(problem, plan, trained);
    const rules = review(problem, trained, calibrated.parts);
    return await report({ problem, plan, trained, rules, calibrated, run: execution.summary() });
  } finally {
    await execution.end();
  }
}
