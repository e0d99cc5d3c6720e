import { digestOf } from "@shiftwise/core";
import type { Checkpoints } from "@shiftwise/nn";
import type { Runner } from "@shiftwise/runner";
import type { InputOf, Kind, ResultOf } from "./handlers.js";
import type { Note, Unfinished } from "./training-jobs.js";

export interface PlannedJob {
  readonly kind: Kind;
  readonly input: object;
}

type OnProgress = (done: number) => void;

/**
 * A job is known by its content, and runs once. So starting one early changes when its result is ready, and never what
 * it is: the choices are still made one by one, as they would be on one thread.
 */
export interface Schedule {
  /** `watch` is called if the job is new to the caller, and gives the callback for its progress. */
  run<Which extends Kind>(kind: Which, input: InputOf<Which>, watch?: () => OnProgress): Promise<ResultOf<Which>>;
  /** The result of a finished job, by `idOf([kind, input])`. */
  resultOf(id: string): unknown;
  /** Idle lanes take the first of these jobs. Earlier guesses that are not among them are stopped. */
  guess(jobs: readonly PlannedJob[]): void;
  /** Whether a lane is idle, or runs a guess. One lane alone never guesses. */
  hasSpareLane(): boolean;
  /** It is called after each job, and should renew the guesses. */
  onEnding?: () => void;
  /** Stops whatever still runs, and waits for the checkpoint that is being written. */
  end(): Promise<void>;
}

interface Entry {
  readonly kind: Kind;
  /** Let go at the start, since it may be large. */
  input?: object;
  readonly stop: AbortController;
  isAsked?: boolean;
  started?: Promise<unknown>;
  result?: unknown;
  onProgress?: OnProgress;
}

interface Saved {
  readonly result?: unknown;
  readonly unfinished?: Unfinished;
}

export interface ScheduleOptions {
  readonly signal?: AbortSignal;
  /** Training is saved there, and taken from there. */
  readonly store?: { readonly checkpoints: Checkpoints; readonly everySeconds: number };
}

const digests = new WeakMap<object, string>();

/** Most jobs hold the same large arrays, which are read once. */
export const idOf = (value: unknown): string =>
  digestOf(
    JSON.stringify(value, (_, part: unknown) =>
      ArrayBuffer.isView(part) ? (digests.get(part) ?? digests.set(part, digestOf(part)).get(part)) : part,
    ),
  );

export function createSchedule(runner: Runner, { signal, store }: ScheduleOptions = {}): Schedule {
  const entries = new Map<string, Entry>();
  let writing = Promise.resolve();
  const running = new Set<Entry>();
  let failure: { reason: unknown } | undefined;

  function stopAll(reason?: unknown): void {
    failure ??= { reason };
    for (const { stop } of entries.values()) stop.abort(failure.reason);
  }
  const onAbort = (): void => stopAll(signal!.reason);
  signal?.addEventListener("abort", onAbort);
  if (signal?.aborted) onAbort();

  function save(id: string, saved: Saved): Promise<void> {
    const slot = store?.checkpoints.named<Saved>(id);
    slot?.keep(saved);
    return (writing = writing.then(() => (slot?.isDue() ? slot.flush() : undefined)).catch(stopAll));
  }

  async function perform(id: string, entry: Entry): Promise<unknown> {
    const { kind, input, stop } = entry;
    entry.input = undefined;
    if (failure) throw failure.reason;
    const trains = kind === "fit" || kind === "trial";
    const earlier = trains ? store?.checkpoints.named<Saved>(id).earlier : undefined;
    if (earlier?.result) return earlier.result;
    const saving = trains && store && { everySeconds: store.everySeconds, earlier: earlier?.unfinished };
    async function onNote(note: unknown): Promise<void> {
      const { done, unfinished } = note as Note;
      try {
        if (unfinished) await save(id, { unfinished });
        else entry.onProgress?.(done!);
      } catch (error) {
        stopAll(error);
      }
    }
    const result = await runner.run(
      { kind, input: saving ? { ...input, saving } : input },
      { signal: stop.signal, onNote },
    );
    if (trains) await save(id, { result });
    stop.signal.throwIfAborted();
    return result;
  }

  function start(id: string, entry: Entry): Promise<unknown> {
    if (entry.started) return entry.started;
    running.add(entry);
    entry.started = perform(id, entry).then((result) => (entry.result = result));
    // A failure counts only once the result is asked for.
    void entry.started
      .catch(() => {})
      .then(() => {
        running.delete(entry);
        schedule.onEnding?.();
      });
    return entry.started;
  }

  function enter(kind: Kind, input: object): [string, Entry] {
    const id = idOf([kind, input]);
    if (!entries.has(id)) entries.set(id, { kind, input, stop: new AbortController() });
    return [id, entries.get(id)!];
  }

  const schedule: Schedule = {
    run(kind, input, watch) {
      const [id, entry] = enter(kind, input);
      if (!entry.isAsked) entry.onProgress = watch?.();
      entry.isAsked = true;
      return start(id, entry) as Promise<never>;
    },
    resultOf: (id) => entries.get(id)?.result,
    guess(jobs) {
      if (runner.lanes < 2 || failure) return;
      const waiting = jobs.map(({ kind, input }) => enter(kind, input)[0]);
      for (const [id, { isAsked, result, stop }] of entries)
        if (!isAsked && !result && !waiting.includes(id) && entries.delete(id)) stop.abort();
      for (const id of waiting) if (running.size < runner.lanes) void start(id, entries.get(id)!);
    },
    hasSpareLane: () =>
      runner.lanes > 1 && (running.size < runner.lanes || [...running].some(({ isAsked }) => !isAsked)),
    async end() {
      signal?.removeEventListener("abort", onAbort);
      store = undefined;
      stopAll();
      await writing;
    },
  };
  return schedule;
}
