import { CommanderError } from "commander";
import { optimiseLater } from "./optimise-later.js";
import { createProgram } from "./program.js";

const BAD_INPUT = 2;
const FAILURE = 1;

/** A reader that has seen enough, such as `head`, is no fault. */
const isClosedPipe = (error: unknown): boolean => (error as NodeJS.ErrnoException | undefined)?.code === "EPIPE";

process.stdout.on("error", (error: Error) => {
  if (!isClosedPipe(error)) console.error(`error: ${error.message}`);
  process.exit(isClosedPipe(error) ? 0 : FAILURE);
});
// The work goes on, though nobody reads its warnings.
process.stderr.on("error", () => {});

try {
  await createProgram().hook("preAction", optimiseLater).parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : BAD_INPUT;
  else if (!isClosedPipe(error)) {
    const { isInputError, isShiftwiseError } = await import("@shiftwise/core");
    const foreseen = isShiftwiseError(error) || (error instanceof Error && "syscall" in error);
    console.error(foreseen ? `error: ${error.message}` : error);
    process.exitCode = isInputError(error) ? BAD_INPUT : FAILURE;
  }
}
