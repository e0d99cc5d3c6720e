import { digestOf } from "@shiftwise/core";
import type { Checkpoints } from "@shiftwise/nn";
import type { Runner } from "@shiftwise/runner";
import type { InputOf, Kind, ResultOf } from "./handlers.js";
import type { Note, Unfinished } from "./training.js";

/** Whether a job that is started early will be asked for. A `maybe` only takes a lane that would stand idle. */
export type Need = "sure" | "maybe";

/**
 * A job is known by its content, and runs once. So starting one early changes when its result is ready, and never what
 * it is: the choices are still made one by one, as they would be on one thread.
 */
export interface Schedule {
  /** `watch` is called if the job is new to the caller, and gives the callback for its progress. */
  run<Which extends Kind>(
    kind: Which,
    input: InputOf<Which>,
    watch?: () => Progress | undefined,
  ): Promise<ResultOf<Which>>;
  /** Does nothing where there is only one lane. */
  foresee<Which extends Kind>(kind: Which, input: InputOf<Which>, need: Need): void;
  /** Lets idle lanes take their next jobs, before the caller holds this thread for long. */
  handOut(): Promise<void>;
  /** Gives up each `maybe` that has not been asked for. */
  dropGuesses(): void;
  /** From now on, training is saved there, and taken from there. */
  saveIn(checkpoints: Checkpoints, everySeconds: number): void;
  /** Stops whatever still runs, and waits for the checkpoint that is being written. */
  end(): Promise<void>;
}

type Progress = (done: number) => void;

interface Entry {
  readonly kind: Kind;
  /** Let go at the start, since it may be large. */
  input?: object;
  readonly stop: AbortController;
  state: Need | "asked";
  result?: Promise<unknown>;
  isOver?: boolean;
  onProgress?: Progress;
}

interface Saved {
  readonly result?: unknown;
  readonly unfinished?: Unfinished;
}

const digests = new WeakMap<object, string>();

/** Most jobs hold the same large arrays, which are read once. */
export const idOf = (value: unknown): string =>
  digestOf(
    JSON.stringify(value, (_, part: unknown) =>
      ArrayBuffer.isView(part) ? (digests.get(part) ?? digests.set(part, digestOf(part)).get(part)) : part,
    ),
  );

export function createSchedule(runner: Runner, signal?: AbortSignal): Schedule {
  const entries = new Map<string, Entry>();
  let store: { checkpoints: Checkpoints; everySeconds: number } | undefined;
  let writing = Promise.resolve();
  let running = 0;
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
    if (entry.result) return entry.result;
    running++;
    entry.result = perform(id, entry);
    // A failure counts only once the result is asked for.
    void entry.result
      .catch(() => {})
      .then(() => {
        entry.isOver = true;
        running--;
        guessSoon();
      });
    return entry.result;
  }

  const guesses = (): [string, Entry][] => [...entries].filter(([, { result }]) => !result);
  function startGuesses(): void {
    for (const [id, entry] of guesses()) if (running < runner.lanes && !failure) void start(id, entry);
  }

  /** Waits a turn, in which the jobs that follow from a result are asked for. */
  function guessSoon(): void {
    if (guesses().length > 0) setTimeout(startGuesses);
  }

  function enter(kind: Kind, input: object): [string, Entry] {
    const id = idOf([kind, input]);
    if (!entries.has(id)) entries.set(id, { kind, input, stop: new AbortController(), state: "maybe" });
    return [id, entries.get(id)!];
  }

  return {
    run(kind, input, watch) {
      const [id, entry] = enter(kind, input);
      if (entry.state !== "asked") entry.onProgress = watch?.();
      entry.state = "asked";
      return start(id, entry) as Promise<never>;
    },
    foresee(kind, input, need) {
      if (runner.lanes < 2) return;
      const [id, entry] = enter(kind, input);
      if (need === "maybe") return guessSoon();
      if (entry.state === "maybe") entry.state = need;
      void start(id, entry);
    },
    async handOut() {
      if (runner.lanes < 2) return;
      guessSoon();
      await new Promise((resume) => setTimeout(resume));
    },
    dropGuesses() {
      for (const [id, { state, isOver, stop }] of entries)
        if (state === "maybe" && !isOver && entries.delete(id)) stop.abort();
    },
    saveIn: (checkpoints, everySeconds) => void (store = { checkpoints, everySeconds }),
    async end() {
      signal?.removeEventListener("abort", onAbort);
      store = undefined;
      stopAll();
      await writing;
    },
  };
}
