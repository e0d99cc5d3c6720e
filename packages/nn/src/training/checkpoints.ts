import { checkOption, InputError, type Warning } from "@shiftwise/core";
import manifest from "../../package.json" with { type: "json" };
import type { Snapshot } from "../posterior.js";
import type { Arrays } from "../records.js";
import { decodeCheckpoint, encodeCheckpoint } from "./checkpoint-file.js";

/** All that a trainer needs in order to go on from where it was. */
export interface TrainerState {
  readonly member: number;
  /** How many steps were taken, and how many of them `losses` has reported. */
  readonly taken: number;
  readonly read: number;
  readonly arrays: Arrays;
}

/** The state of the member that is being trained. */
export interface RunState {
  readonly trainer: TrainerState;
  readonly collected: readonly Snapshot[];
  readonly best?: { snapshot: Snapshot; monitored: number; loss: number; step: number };
  readonly firstLoss: number;
  readonly lastLoss: number;
}

/** How far one fit has come. */
export interface FitState {
  /** How many members are trained, and the snapshots that they gave. */
  readonly done: number;
  readonly members: readonly Snapshot[];
  readonly warnings: readonly Warning[];
  readonly run?: RunState;
}

/** One fit's place in a checkpoint. */
export interface Slot {
  readonly earlier?: FitState;
  isDue(): boolean;
  /** Holds the state for the next checkpoint. */
  keep(state: FitState): void;
  /** Writes a checkpoint with this state. */
  save(state: FitState): Promise<void>;
}

/** A place in a checkpoint for any JSON, which may hold typed arrays. */
export interface NamedSlot<State> extends Pick<Slot, "isDue"> {
  readonly earlier?: State;
  keep(state: State): void;
  /** Writes a checkpoint with all that is kept. */
  flush(): Promise<void>;
}

/** The checkpoints of one run of a job. Use either `nextFit` or `named`, not both. */
export interface Checkpoints {
  /** For `fit` to call. The fits must run one after another, always in the same order. */
  nextFit(fingerprint: string): Slot;
  /** For work that ends in any order. */
  named<State>(name: string): NamedSlot<State>;
}

export interface CheckpointOptions {
  /** Stores a checkpoint in place of the last one. Training waits for it. */
  readonly save: (bytes: Uint8Array) => void | Promise<void>;
  /** The last one that was stored, to go on from. */
  readonly resume?: Uint8Array;
  /** The least time between two. With 0, each of a fit's checks saves one. @default 10 */
  readonly everySeconds?: number;
  /** What errors call `resume`. */
  readonly name?: string;
  /** Facts about the job, such as `{ seed: "1" }`. If one has changed, the refusal names it. */
  readonly about?: Readonly<Record<string, string>>;
}

/** A job that resumes from a checkpoint gives exactly the model that an uninterrupted one would. */
export async function openCheckpoints(options: CheckpointOptions): Promise<Checkpoints> {
  const { save, resume, name = "The checkpoint" } = options;
  const pause = 1000 * checkOption("everySeconds", options.everySeconds ?? 10, "nonNegative");
  if (typeof save !== "function")
    throw new InputError("BAD_OPTION", "save is not set. Give a function that stores a checkpoint's bytes.");
  const mismatch = (what: string): InputError =>
    new InputError(
      "CHECKPOINT_MISMATCH",
      `${name} is from another fit, which differs in its ${what}. Resume as that fit was begun, or start afresh.`,
    );
  const about: Record<string, string> = { "Shiftwise version": manifest.version, ...options.about };
  const { about: before, fits } = resume ? await decodeCheckpoint(resume, name) : { about, fits: [] };
  const changed = Object.keys({ ...about, ...before }).filter((fact) => about[fact] !== before[fact]);
  if (changed.length > 0) throw mismatch(changed.join(", "));

  let begun = 0;
  let due = performance.now() + pause;
  const isDue = (): boolean => performance.now() >= due;
  async function flush(): Promise<void> {
    await save(await encodeCheckpoint({ about, fits }));
    due = performance.now() + pause;
  }
  return {
    nextFit(fingerprint) {
      const at = begun++;
      const earlier = fits[at];
      if (earlier && earlier.fingerprint !== fingerprint) throw mismatch("data or settings");
      const keep = (state: FitState): void => void (fits[at] = { fingerprint, state });
      return {
        earlier: earlier?.state as FitState | undefined,
        isDue,
        keep,
        save(state) {
          keep(state);
          return flush();
        },
      };
    },
    named<State>(fingerprint: string) {
      const find = (): number => fits.findIndex((fit) => fit.fingerprint === fingerprint);
      const keep = (state: State): void => void (fits[find() < 0 ? fits.length : find()] = { fingerprint, state });
      return { earlier: fits[find()]?.state as State | undefined, isDue, keep, flush };
    },
  };
}
