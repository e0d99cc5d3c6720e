import { inProcess } from "@shiftwise/runner";
import { HANDLERS } from "../src/execution/handlers.js";
import { idOf } from "../src/execution/schedule.js";

/** A trial never reads the labelled target, and only rules make it read the other tables in `shared`. */
function trialKey(job) {
  const { id, all, ...shared } = job.shared;
  return shared.setup.rules.length > 0 ? job : { ...job, shared, data: { ...job.data, labelledTarget: undefined } };
}

/**
 * A runner for fits of one source, which runs each of their trials once. A test that two fits give the same model must
 * not use it.
 */
export function sharingTrials() {
  const results = {};
  return inProcess({
    ...HANDLERS,
    trial: (job, context) => (results[idOf(trialKey(job))] ??= HANDLERS.trial(job, context)),
  });
}
