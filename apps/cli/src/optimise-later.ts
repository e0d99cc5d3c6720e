import { setFlagsFromString } from "node:v8";

/**
 * Node 20 optimises code after so few calls that, in a command of some seconds, its compiler keeps a core busy. This flag
 * changes when code is optimised, and no result. Later versions have a cheaper compiler for such code.
 */
export function optimiseLater(): void {
  if (process.versions.node.startsWith("20.")) setFlagsFromString("--interrupt-budget=500000");
}
