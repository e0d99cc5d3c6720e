import { InputError } from "@shiftwise/core";

/** A piece of work as data. Inputs, notes and results are JSON, which may also hold typed arrays, NaN and infinities. */
export interface Job {
  /** Names a handler. */
  readonly kind: string;
  readonly input: unknown;
}

export interface JobContext {
  readonly signal: AbortSignal;
  /** Tells the caller how the job is going. A note may be lost or repeated. */
  readonly notify: (note: unknown) => void | Promise<void>;
}

/** What a worker module exports by default. A handler may be run twice, so its result must follow from its input alone. */
export type Handlers = Readonly<Record<string, (input: never, context: JobContext) => unknown>>;

export interface RunOptions {
  readonly signal?: AbortSignal;
  /** It must not throw. */
  readonly onNote?: JobContext["notify"];
}

/** Starts jobs in the order in which they are given. */
export interface Runner {
  /** How many jobs can run at once, just now. */
  readonly lanes: number;
  /** Whether they run in other processes, and so take none of this one's memory. */
  readonly isRemote: boolean;
  run(job: Job, options?: RunOptions): Promise<unknown>;
  /** Says that much work is coming, so that whatever is slow to start should start now. A thread may run `job` to get ready. */
  warmUp?(job?: Job): void;
  /** Frees threads, connections and stored data. Unfinished jobs are rejected. */
  close(): Promise<void>;
}

export async function handle(handlers: Handlers, { kind, input }: Job, options: RunOptions): Promise<unknown> {
  const { signal = new AbortController().signal, onNote = () => {} } = options;
  signal.throwIfAborted();
  if (!Object.hasOwn(handlers, kind))
    throw new InputError("UNKNOWN_JOB", `There is no job "${kind}". Choose from ${Object.keys(handlers).join(", ")}.`);
  return await handlers[kind]!(input as never, { signal, notify: onNote });
}
