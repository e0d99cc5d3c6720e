// The stages choose one step at a time, which would leave all lanes but one idle. So they are rehearsed here: run once
// more, against a trainer that answers at once. Each trial that is not finished ties with the last one on its fold, so the
// rehearsal follows the path on which nothing new wins, and lists the jobs that are likely to be needed.
import { LEARNERS } from "../learners/registry.js";
import type { Outcome } from "../tasks/task.js";
import type { InputOf, Kind } from "./handlers.js";
import { idOf, type PlannedJob, type Schedule } from "./schedule.js";
import type { RunJob } from "./trainer.js";
import type { TrainingJob, WithWarnings } from "./training-jobs.js";

interface Guess extends PlannedJob {
  readonly id: string;
  readonly input: TrainingJob;
}

/** What a trial is taken to give before any on its fold has finished. */
function blankOutcome({ shared, data, fold }: InputOf<"trial">): Outcome {
  const { task, classes } = shared.setup;
  const y = Float64Array.from(fold.heldOut, (row) => data.source.y[row]!);
  const [cols, ones] = [classes || 1, y.map(() => 1)];
  const scores = { rows: y.length, cols, data: new Float64Array(y.length * cols) };
  return { task, y, weights: ones, scores, epistemic: ones, aleatoric: ones };
}

/** The unfinished jobs that `stages` would ask for, in order. */
async function rehearse(stages: (runJob: RunJob) => Promise<unknown>, schedule: Schedule): Promise<Guess[]> {
  const guesses = new Map<string, Guess>();
  const lastOnFold = new Map<string, Outcome>();
  function runJob(kind: "fit" | "trial", input: TrainingJob): Promise<unknown> {
    const id = idOf([kind, input]);
    const result = (schedule.resultOf(id) as WithWarnings<unknown> | undefined)?.value;
    if (!result) guesses.set(id, { id, kind, input });
    // Nothing can stand in for a model, so whatever waits for one goes no further.
    if (kind === "fit") return result ? Promise.resolve(result) : new Promise(() => {});
    const trial = input as InputOf<"trial">;
    const fold = idOf(trial.fold);
    lastOnFold.set(fold, (result as Outcome | undefined) ?? lastOnFold.get(fold) ?? blankOutcome(trial));
    return Promise.resolve(lastOnFold.get(fold));
  }
  // A rehearsal that fails has only listed fewer jobs.
  stages(runJob as RunJob).catch(() => {});
  await new Promise((resume) => setTimeout(resume));
  return [...guesses.values()];
}

const isFinal = ({ input }: Guess): boolean => input.run.mode === "final";

/** Whether a trial could still replace a final fit by another. */
const mayReplace = ({ input: trial }: Guess, { input: final }: Guess): boolean =>
  trial.learner === final.learner &&
  idOf([trial.method, trial.run.settings, trial.data.source.weights !== undefined]) !==
    idOf([final.method, final.run.settings, final.data.source.weights !== undefined]);

/**
 * A final fit is the longest job, so it comes first once its settings are sure. The partners' trials follow: the stages ask for
 * them last, but are sure to, and their final fits can then run beside the lead's search.
 */
function byPriority(guesses: readonly Guess[]): Guess[] {
  const trials = guesses.filter(({ kind }) => kind === "trial");
  const isSure = (guess: Guess): boolean =>
    isFinal(guess) && guess.input.method === undefined && !trials.some((trial) => mayReplace(trial, guess));
  const ofPartners = trials.filter(({ input }) => input.learner !== input.shared.setup.lead);
  // A learner with a fixed number of steps is quick.
  const isLong = ({ input }: Guess): boolean => LEARNERS[input.learner].steps === undefined;
  return [...new Set([...guesses.filter(isSure).filter(isLong), ...ofPartners, ...guesses])];
}

export interface LookAhead {
  /** Tells it of a job that a stage has asked for. */
  asked(kind: Kind, input: object): void;
  /** Resolves once idle lanes have been given their guesses. */
  renew(): Promise<void>;
  stop(): void;
}

/** Keeps the schedule's idle lanes busy with the jobs that `stages` are likely to ask for next. */
export function lookAhead(stages: (runJob: RunJob) => Promise<unknown>, schedule: Schedule): LookAhead {
  let guesses: Guess[] = [];
  let [isStale, isStopped] = [true, false];
  let due: Promise<void> | undefined;
  const asked = new Set<string>();
  const isOpen = ({ id }: Guess): boolean => !schedule.resultOf(id);

  /** Whether the last trial that could replace some final fit has ended since the rehearsal, which took it for a tie. */
  const settlesFinal = (): boolean =>
    guesses.filter(isFinal).some((final) => {
      const rivals = guesses.filter((guess) => guess.kind === "trial" && mayReplace(guess, final));
      return rivals.length > 0 && !rivals.some(isOpen);
    });

  async function update(): Promise<void> {
    // The jobs that follow from one result are asked for within a turn.
    await new Promise((resume) => setTimeout(resume));
    // A rehearsal holds this thread, so it waits until it is of use.
    while (!isStopped && schedule.hasSpareLane() && (isStale || settlesFinal())) {
      isStale = false;
      guesses = await rehearse(stages, schedule);
    }
    due = undefined;
    if (!isStopped && !isStale) schedule.guess(byPriority(guesses.filter(isOpen)));
  }

  const renew = (): Promise<void> => (due ??= update());
  schedule.onEnding = () => void renew();
  void renew();
  return {
    asked(kind, input) {
      const id = idOf([kind, input]);
      if (asked.has(id)) return;
      asked.add(id);
      // The stages have left the rehearsed path, unless this job comes next on it.
      const place = guesses.findIndex((guess) => guess.id === id);
      const isSkipping = guesses.slice(0, Math.max(0, place)).some((guess) => !asked.has(guess.id));
      if ((place < 0 && !schedule.resultOf(id)) || isSkipping) isStale = true;
      void renew();
    },
    renew,
    stop: () => void (isStopped = true),
  };
}
