import { InputError, isInputError } from "@shiftwise/core";

/** Runs a library's reader, whose every failure means that the file is not what it should be. */
export async function unlessDamaged<Result>(name: string, kind: string, read: () => Promise<Result>): Promise<Result> {
  try {
    return await read();
  } catch (cause) {
    if (isInputError(cause)) throw cause;
    const why = String((cause as Error).message).slice(0, 200);
    const message = `${name} cannot be read as ${kind} (${why}). Copy or save it again, or save it as CSV.`;
    throw new InputError("DAMAGED_FILE", message, { cause });
  }
}
