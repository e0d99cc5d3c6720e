import { ShiftwiseError } from "@shiftwise/core";
import type { Runner } from "./runner.js";

/** Runs one job at a time. */
export type Lane = Runner["run"];

export interface Lanes extends Pick<Runner, "run"> {
  readonly count: number;
  readonly waiting: number;
  /** Of the free lanes, the one that was added last gets the next job. */
  add(lane: Lane): void;
  close(): void;
}

export const closedError = (): Error =>
  new ShiftwiseError("RUNNER_CLOSED", "The runner was closed before the job ended.");

/** Hands jobs to lanes, first come first served. */
export function createLanes(...first: Lane[]): Lanes {
  const lanes = [...first];
  const busy = new Set<number>();
  const waiting: ((lane: number) => void)[] = [];
  const open = new Set<AbortController>();
  let isClosed = false;
  function dispatch(): void {
    for (let lane = lanes.length - 1; lane >= 0 && waiting.length > 0; lane--) {
      if (busy.has(lane)) continue;
      busy.add(lane);
      waiting.shift()!(lane);
    }
  }
  return {
    get count() {
      return lanes.length;
    },
    get waiting() {
      return waiting.length;
    },
    add(lane) {
      lanes.push(lane);
      dispatch();
    },
    async run(job, { signal: given, onNote } = {}) {
      if (isClosed) throw closedError();
      const stop = new AbortController();
      const { signal } = stop;
      const forward = (): void => stop.abort(given!.reason);
      given?.throwIfAborted();
      given?.addEventListener("abort", forward);
      open.add(stop);
      const lane = await new Promise<number>((take) => {
        waiting.push(take);
        dispatch();
      });
      try {
        signal.throwIfAborted();
        return await lanes[lane]!(job, { signal, onNote });
      } catch (error) {
        throw signal.aborted ? signal.reason : error;
      } finally {
        given?.removeEventListener("abort", forward);
        open.delete(stop);
        busy.delete(lane);
        dispatch();
      }
    },
    close() {
      isClosed = true;
      for (const stop of open) stop.abort(closedError());
    },
  };
}
