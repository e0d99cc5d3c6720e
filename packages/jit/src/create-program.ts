import { eagerRunner } from "./eager-runner.js";
import type { Program, ProgramOptions, Step } from "./program.js";
import { guardRunner } from "./runner.js";
import { signatureOf } from "./signature.js";

/** Binds a step to the shapes of its state and inputs. Call `useBackend` first. */
export function createProgram(step: Step, options: ProgramOptions): Promise<Program> {
  const signature = signatureOf(options);
  const program = { compiled: false, compileMs: 0, ...guardRunner(eagerRunner(step, signature), signature) };
  program.setState(options.state ?? {});
  return Promise.resolve(program);
}
