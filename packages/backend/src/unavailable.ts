import { InputError } from "@shiftwise/core";
import type { BackendName } from "./backend-names.js";

/** `problem` goes on from "The backend", and `mend` is a command without its full stop. */
export function unavailable(name: BackendName, problem: string, mend: string, cause?: unknown): InputError {
  const message = `The "${name}" backend ${problem}. ${mend}, or choose "wasm", which needs nothing.`;
  return new InputError("BACKEND_UNAVAILABLE", message, { cause });
}

export const firstLine = (error: unknown): string =>
  String(error instanceof Error ? error.message : error)
    .split("\n")[0]!
    .trim();
