import { availableParallelism } from "node:os";
import type { Runner } from "@shiftwise/runner";
import { onThreads } from "@shiftwise/runner/node";

const worker = new URL("./worker.js", import.meta.url);
/** Each thread holds TensorFlow.js and a copy of the table, and a fit seldom has work for more. */
const MOST_BY_DEFAULT = 6;

export interface RunnerOptions {
  /** How many jobs run at once on this machine. @default one for each core, up to 6 */
  readonly jobs?: number;
}

/** For `fitTable`. One runner can serve many fits. Close it afterwards. */
export function openRunner({
  jobs = Math.min(MOST_BY_DEFAULT, availableParallelism()),
}: RunnerOptions = {}): Promise<Runner> {
  return Promise.resolve(onThreads({ worker, jobs }));
}
