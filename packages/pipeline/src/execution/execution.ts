import { backendInUse, type BackendName, useBackend } from "@shiftwise/backend";
import { deriveKey, type Warning } from "@shiftwise/core";
import type { Table } from "@shiftwise/datasets";
import { inProcess, type Runner } from "@shiftwise/runner";
import type { DiagnosisJobs } from "../diagnosis/diagnose.js";
import { effortNamed } from "../learners/effort.js";
import type { Trainer } from "../learners/trainer.js";
import type { Problem } from "../methods/problem.js";
import { methodNamed } from "../methods/registry.js";
import type { FitTableOptions } from "../stages/options.js";
import type { RunSummary } from "../stages/report.js";
import { select } from "../stages/select.js";
import { train } from "../stages/train.js";
import { checkpointsFor } from "./checkpoints.js";
import { HANDLERS, type InputOf, type ResultOf } from "./handlers.js";
import { lookAhead, type LookAhead } from "./look-ahead.js";
import { trackProgress } from "./progress.js";
import { createSchedule, idOf } from "./schedule.js";
import { createTrainer, type RunJob } from "./trainer.js";

/** Runs the slow parts of one fit as jobs: on this thread, on others or on a queue, and with checkpoints. */
export interface Execution {
  readonly diagnosisJobs: DiagnosisJobs;
  readonly trainerFor: (problem: Problem) => Trainer;
  /** Runs `work` on this thread, once the others have their jobs. */
  readonly meanwhile: <Result>(work: () => Result) => Promise<Result>;
  summary(): RunSummary;
  /** Stops whatever still runs. */
  end(): Promise<void>;
}

/** Past this, a thread's copy of the tables costs too much memory. */
const MOST_CELLS = 4_000_000;

/** About the weights of the usual network, two layers of 50, times the 64 rows of a batch. */
const workOf = (features: number): number => 50 * (features + 50) * 64;

/** Threads serve only the backends that compute on the thread that calls them. */
const suitsThreads = (cells: number, backend: BackendName | "auto"): boolean =>
  cells <= MOST_CELLS && (backend === "wasm" || backend === "cpu");

const chooseRunner = (given: Runner | undefined, cells: number, backend: BackendName): Runner =>
  given && (given.isRemote || suitsThreads(cells, backend)) ? given : inProcess(HANDLERS);

/** Lets the threads load while this one prepares the tables. An update may be over before they repay that. */
export function warmUp(table: Table, options: FitTableOptions): void {
  const { runner, from, learner, effort = "normal", backend = backendInUse() ?? "wasm" } = options;
  // `prepare` refuses what is no table.
  if (from || !suitsThreads(table?.rows * table?.columns?.length, backend)) return;
  const hasNetwork = learner !== "trees" && effortNamed(effort).treesLeadFrom === undefined;
  runner?.warmUp?.(hasNetwork ? { kind: "ready", input: { backend } } : undefined);
}

/** Picks the backend and the runner by the size of the tables. End it afterwards. */
export async function startExecution(prepared: Problem, options: FitTableOptions): Promise<Execution> {
  const { source, target, labelledTarget, features } = prepared.encoded.data;
  const cells = [source, target, labelledTarget].reduce((sum, rows) => sum + (rows?.x.data.length ?? 0), 0);
  const ofBackend: Warning[] = [];
  const wanted = options.backend ?? backendInUse() ?? "wasm";
  // The usual backend is left for the first job with a network to start. A method may use tensors outside its jobs.
  const backend =
    wanted === "wasm" && prepared.method === undefined
      ? wanted
      : await useBackend(wanted, { work: workOf(features.length), onWarning: (warning) => ofBackend.push(warning) });
  const store = options.checkpoints && (await checkpointsFor(options.checkpoints, prepared, backend));
  const schedule = createSchedule(chooseRunner(options.runner, cells, backend), { signal: options.signal, store });
  const progress = trackProgress(options.onProgress, prepared.heldBack !== undefined);
  // Every trial may repeat a warning.
  const ofTraining = new Map<string, Warning>();
  let ahead: LookAhead | undefined;

  const runJob: RunJob = async (kind, input, watch) => {
    ahead?.asked(kind, input);
    const { value, warnings } = await schedule.run(kind, input, watch);
    // An unmet rule is reported from the final model instead.
    for (const warning of warnings) if (warning.code !== "RULE_UNMET") ofTraining.set(warning.message, warning);
    return value;
  };

  function trainerFor(problem: Problem): Trainer {
    const { setup, encoded, budget, method, adaptation } = problem;
    const common = { backend, setup, all: encoded.data, priorKey: deriveKey(budget.trialKey, "prior") };
    const shared = { ...common, id: idOf(common) };
    async function stages(rehearsed: RunJob): Promise<unknown> {
      const trainer = createTrainer(shared, rehearsed, trackProgress());
      return train(problem, await select(problem, trainer), trainer);
    }
    // Before a method has adapted the rows, its jobs are not known.
    const isKnown = adaptation !== undefined || method === undefined || !methodNamed(method).adapt;
    ahead?.stop();
    // An update asks for all its trials at once.
    const isUpdate = problem.updates && problem.start !== undefined;
    ahead = isKnown && !isUpdate && cells <= MOST_CELLS ? lookAhead(stages, schedule) : undefined;
    return createTrainer(shared, runJob, progress);
  }

  /** Lets idle lanes take their next jobs, before the caller holds this thread for long. */
  async function handOut(): Promise<void> {
    await ahead?.renew();
    await new Promise((resume) => setTimeout(resume));
  }

  /** The first trials can run beside the comparison of the tables, and beside what this thread then makes of it. */
  async function compare<Which extends "shift" | "shares">(
    kind: Which,
    input: InputOf<Which>,
  ): Promise<ResultOf<Which>> {
    const running = schedule.run(kind, input);
    if (!ahead && !options.checkpoints?.resume) trainerFor(prepared);
    const result = await running;
    await handOut();
    return result;
  }

  return {
    diagnosisJobs: {
      findShift: (...input) => compare("shift", input),
      estimateShares: (input) => compare("shares", input),
    },
    trainerFor,
    meanwhile: (work) => handOut().then(work),
    summary() {
      progress.finish();
      // Jobs end in any order.
      const warnings = [...ofBackend, ...[...ofTraining.keys()].sort().map((message) => ofTraining.get(message)!)];
      return { compiled: backend === "wasm" && !warnings.some(({ code }) => code === "JIT_FALLBACK"), warnings };
    },
    end() {
      ahead?.stop();
      return schedule.end();
    },
  };
}
