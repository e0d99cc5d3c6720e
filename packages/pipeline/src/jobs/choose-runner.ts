import type { BackendName } from "@shiftwise/backend";
import { inProcess, type Runner } from "@shiftwise/runner";
import { HANDLERS } from "./handlers.js";

/** From `long`, a fit is sure to repay the start of a thread. Past `most`, its copy of the tables costs too much memory. */
const CELLS = { long: 50_000, most: 4_000_000 };

export const isHuge = (cells: number): boolean => cells > CELLS.most;

/** Threads serve only the backends that compute on the thread that calls them. */
export function chooseRunner(given: Runner | undefined, cells: number, backend: BackendName): Runner {
  const suitsThreads = !isHuge(cells) && (backend === "wasm" || backend === "cpu");
  if (!given || !(given.isRemote || suitsThreads)) return inProcess(HANDLERS);
  if (cells >= CELLS.long) given.warmUp?.();
  return given;
}
