import { setFlagsFromString } from "node:v8";
import type { Command } from "commander";

/** These keep every core busy. The others leave one to the compiler, so the flag only delays their fast code. */
const ON_THREADS = ["fit", "predict"];

/**
 * Node 20 optimises code after so few calls that, in a command of some seconds, its compiler keeps a core busy. This flag
 * changes when code is optimised, and no result. Later versions have a cheaper compiler for such code.
 */
export function optimiseLater(_program: Command, command: Command): void {
  if (ON_THREADS.includes(command.name()) && process.versions.node.startsWith("20."))
    setFlagsFromString("--interrupt-budget=500000");
}
