// The jobs that train. They may run on any thread or machine, so they get and give only data.
import { type BackendName, useBackend } from "@shiftwise/backend";
import { deriveKey, type Warning } from "@shiftwise/core";
import { openFit, type StoredFit, withoutFeature } from "@shiftwise/model/parts";
import type { FitOptions, FitState } from "@shiftwise/nn";
import type { JobContext } from "@shiftwise/runner";
import type { Fold } from "../data/folds.js";
import { joinRows, pickRows, sampleRows, type TableData } from "../data/rows.js";
import { balance } from "../learners/balance.js";
import type { FitContext, Learner, Run, Setup } from "../learners/learner.js";
import { fitNetwork, withCurves } from "../learners/network.js";
import { LEARNERS } from "../learners/registry.js";
import { storeNetwork } from "../learners/stored-network.js";
import type { FitRequest } from "../learners/trainer.js";
import type { MethodContext } from "../methods/method.js";
import { methodNamed } from "../methods/registry.js";
import { outcomeOf } from "../scoring/outcomes.js";
import type { Outcome } from "../tasks/task.js";
import { pastOrigin } from "../selection/forward-folds.js";

/** What is the same for every fit to one table. */
export interface Shared extends Pick<FitContext, "setup" | "all" | "priorKey"> {
  /** A digest of the rest. */
  readonly id: string;
  readonly backend: BackendName;
}

/** A job's unfinished fits, by their fingerprints. */
export type Unfinished = Record<string, FitState>;

export interface TrainingJob extends Omit<FitRequest, "isLast"> {
  readonly shared: Shared;
  /** Asks for a note of the state this often, and gives the last one of an earlier attempt. */
  readonly saving?: { readonly everySeconds: number; readonly earlier?: Unfinished };
}

export interface Note {
  /** From 0 to 1. */
  readonly done?: number;
  readonly unfinished?: Unfinished;
}

export interface WithWarnings<Value> {
  readonly value: Value;
  readonly warnings: readonly Warning[];
}

/** A trial trains on no more rows than this, which keeps a copy of a huge table out of memory. */
const MOST_ROWS = 100_000;

/** What this thread has learned for the last table that it saw: the priors, and a method's own part. */
let learned: { id: string; priors: FitContext["priors"]; part?: WithWarnings<unknown> } = { id: "", priors: new Map() };

/** Every job that uses the part reports its warnings, so that they do not depend on which job learned it. */
function onceFor({ priorKey, signal, onWarning }: FitContext): MethodContext["once"] {
  const table = learned;
  return async (make) => {
    const warnings: Warning[] = [];
    const options = { seed: priorKey, signal, onWarning: (warning: Warning) => void warnings.push(warning) };
    table.part ??= { value: await make(options), warnings };
    table.part.warnings.forEach(onWarning);
    return table.part.value as never;
  };
}

function checkpointsOf(
  { everySeconds, earlier }: NonNullable<TrainingJob["saving"]>,
  { notify }: JobContext,
): FitOptions["checkpoints"] {
  const unfinished = { ...earlier };
  let due = performance.now() + 1000 * everySeconds;
  return {
    nextFit: (fingerprint) => ({
      earlier: unfinished[fingerprint],
      isDue: () => performance.now() >= due,
      keep: (state) => void (unfinished[fingerprint] = state),
      async save(state) {
        unfinished[fingerprint] = state;
        await notify({ unfinished } satisfies Note);
        due = performance.now() + 1000 * everySeconds;
      },
    }),
  };
}

/** A learner's own fit, without any feature that its settings keep from it. */
async function fitUnread(learner: Learner, data: TableData, run: Run, context: FitContext): Promise<StoredFit> {
  const { unread } = run.settings;
  if (unread === undefined) return learner.fit(data, run, context);
  const source = { ...data.source, x: withoutFeature(data.source.x, unread) };
  const fit = await learner.fit({ ...data, source }, run, context);
  return { ...fit, members: fit.members.map((member) => ({ ...member, unread })) };
}

export async function fitJob(job: TrainingJob, jobContext: JobContext): Promise<WithWarnings<StoredFit>> {
  const { shared, learner, method, data, run, start, saving } = job;
  if (learned.id !== shared.id) learned = { id: shared.id, priors: new Map() };
  const warnings: Warning[] = [];
  const setup: Setup = job.isUnconstrained
    ? { ...shared.setup, posterior: "mean-field", rules: [], curves: [] }
    : shared.setup;
  const context: FitContext = {
    ...{ setup, all: shared.all, priorKey: shared.priorKey, priors: learned.priors, signal: jobContext.signal },
    backend: shared.backend,
    checkpoints: saving && checkpointsOf(saving, jobContext),
    onWarning: (warning) => void warnings.push(warning),
    onProgress: (done) => void jobContext.notify({ done } satisfies Note),
  };
  if (method === undefined) {
    // Only a rule's loss reads the target, whose batches would else be drawn for nothing.
    const readsTarget = run.mode !== "draft" && setup.rules.some(({ isExact }) => !isExact);
    const rows = readsTarget ? data : { ...data, target: undefined };
    return { value: await fitUnread(LEARNERS[learner], rows, run, context), warnings };
  }
  await useBackend(shared.backend);
  const learn: MethodContext["learn"] = (rows, own, changes) => fitNetwork(rows, own, context, changes);
  const constrain: MethodContext["constrain"] = (...given) => withCurves(setup, ...given);
  const methodContext = {
    learn,
    constrain,
    once: onceFor(context),
    warn: context.onWarning,
    rules: setup.rules,
    start,
  };
  return { value: storeNetwork(await methodNamed(method).train!(methodContext, data, run), setup), warnings };
}

/** Trains without a fold of the source, and predicts it. */
export async function trialJob(
  { fold: { kept, heldOut, origin }, ...job }: TrainingJob & { readonly fold: Fold },
  context: JobContext,
): Promise<WithWarnings<Outcome>> {
  const { data, run } = job;
  const someTarget = data.target && sampleRows(data.target, MOST_ROWS, deriveKey(run.key, "target"));
  const rows = pastOrigin(pickRows(data.source, heldOut), { origin });
  // Rules bind on the target, so they must bind on its stand-in too.
  const target = someTarget && joinRows(someTarget, rows);
  // A fold lists its rows in random order.
  const source = pickRows(data.source, kept.subarray(0, MOST_ROWS));
  const trial = {
    ...job,
    data: { source, target, features: data.features },
    run: { ...run, key: deriveKey(run.key, 0) },
  };
  const { value, warnings } = await fitJob(trial, context);
  return { value: outcomeOf(openFit(balance(value, [source], job.shared.setup.rules)), rows), warnings };
}
