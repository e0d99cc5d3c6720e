import { CommanderError } from "commander";
import { createProgram } from "./program.js";

const BAD_INPUT = 2;
const FAILURE = 1;

// A reader that has seen enough, such as `head`, is no fault.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") console.error(`error: ${error.message}`);
  process.exit(error.code === "EPIPE" ? 0 : FAILURE);
});

try {
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : BAD_INPUT;
  else {
    const { isInputError, isShiftwiseError } = await import("@shiftwise/core");
    const foreseen = isShiftwiseError(error) || (error instanceof Error && "syscall" in error);
    console.error(foreseen ? `error: ${error.message}` : error);
    process.exitCode = isInputError(error) ? BAD_INPUT : FAILURE;
  }
}
