import { secondThread } from "../threads/second-thread.js";

/**
 * Says when each later compiled program that is large and has state shares its products and long loops with a thread of
 * its own: always, never, or, as before any call, `"auto"`: while a core is idle and that is faster. Results keep every bit.
 */
export function useSecondThread(isUsed: boolean | "auto" = true): void {
  secondThread.isUsed = isUsed;
}
