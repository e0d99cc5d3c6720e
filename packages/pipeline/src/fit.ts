import type { Table } from "@shiftwise/datasets";
import { findSurroundings } from "./calibration/familiarity.js";
import { type Execution, startExecution, warmUp } from "./execution/execution.js";
import type { Problem } from "./methods/problem.js";
import { confirmLead } from "./selection/lead.js";
import { adapt } from "./stages/adapt.js";
import { calibrate } from "./stages/calibrate.js";
import { diagnoseTarget } from "./stages/diagnose.js";
import { addDomains } from "./stages/domains.js";
import { chooseFamily } from "./stages/family.js";
import type { FittedTable } from "./stages/fit-report.js";
import type { FitTableOptions } from "./stages/options.js";
import { prepare } from "./stages/prepare.js";
import { remember } from "./stages/remember.js";
import { report } from "./stages/report.js";
import type { Results } from "./stages/results.js";
import { review } from "./stages/review.js";
import { select } from "./stages/select.js";
import { followTime } from "./stages/time.js";
import { train } from "./stages/train.js";
import { update } from "./stages/update.js";

async function fitAnew(adapted: Problem, { trainerFor, meanwhile }: Execution): Promise<Results> {
  const problem = await chooseFamily(adapted, trainerFor);
  const trainer = trainerFor(problem);
  const plan = await select(problem, trainer);
  const [trained, around] = await Promise.all([
    train(problem, plan, trainer),
    meanwhile(() => findSurroundings(problem)),
  ]);
  const calibrated = calibrate(problem, plan, trained, around);
  return addDomains({ problem, plan, trained, calibrated, rules: review(problem, trained, calibrated.parts) });
}

/** The stages after `prepare`. */
export async function fitPrepared(prepared: Problem, options: FitTableOptions): Promise<FittedTable> {
  const execution = await startExecution(prepared, options);
  try {
    const diagnosed = await diagnoseTarget(prepared, execution.diagnosisJobs);
    const timed = await followTime(await confirmLead(diagnosed, execution.trainerFor), execution.trainerFor);
    const adapted = await adapt(timed, execution.trainerFor(timed));
    const { updates, start } = adapted;
    const source = updates && start ? undefined : await fitAnew(adapted, execution);
    const results = updates ? await update(adapted, source, execution.trainerFor) : source!;
    return await report(remember(results, source), execution.summary());
  } finally {
    await execution.end();
  }
}

/** Fits a model that predicts one column of a table from the others, obeys the given rules, and says how sure it is. */
export async function fitTable(table: Table, options: FitTableOptions): Promise<FittedTable> {
  warmUp(table, options);
  const prepared = prepare(table, options);
  prepared.notices.forEach((notice) => options.onNotice?.(notice));
  return fitPrepared(prepared, options);
}
