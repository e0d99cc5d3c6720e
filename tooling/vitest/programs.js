import { existsSync } from "node:fs";
import { delimiter, resolve } from "node:path";

/**
 * A program's path, or undefined after a notice that `what` is skipped. The environment's `variable` names the program,
 * and with it set a missing one is an error.
 */
export function findProgram(what, { name, variable, installer }) {
  const required = process.env[variable];
  const found = process.env.PATH.split(delimiter)
    .map((folder) => resolve(folder, required || name))
    .find(existsSync);
  if (found) return found;
  if (required) throw new Error(`${required} is not on PATH. Run ${installer}.`);
  process.stderr.write(`Skipped ${what}: ${name} is not on PATH.\n`);
}
