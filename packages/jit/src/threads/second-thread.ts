import type { ProgramOptions } from "../program.js";
import { lead, type SharedStep, type Stages } from "./hand-over.js";
import { startHelper, usableCores, watchIdleness } from "./host.js";
import { createPace } from "./pace.js";

/** Set by `useSecondThread`. */
export const secondThread: { isUsed: boolean | "auto" } = { isUsed: "auto" };

export interface Stepper {
  readonly run: (meanwhile?: () => void) => void;
  readonly dispose: () => void;
}

/** A step on the calling thread alone. */
export function runAlone(parts: Stages[number]): Stepper["run"] {
  return (meanwhile) => {
    for (const part of parts) part();
    meanwhile?.();
  };
}

export type Sharing = (step: SharedStep, stages: Stages, options: ProgramOptions) => Stepper;

const always: Sharing = (step, stages, { onWarning }) => ({
  run: (meanwhile) => lead(step.control, stages, meanwhile),
  dispose: startHelper(step, (error) =>
    onWarning?.({
      code: "NO_SECOND_THREAD",
      message: `The step runs on one thread, with the same results, because the second failed (${String(error)}).`,
    }),
  ),
});

/** A program that is dropped without `dispose` must not leave its thread, and so its memory, behind. */
const dropped = /* @__PURE__ */ new FinalizationRegistry<() => void>((stop) => stop());
/** Nobody asked for the thread, and a fit's warnings must not depend on the machine. */
const ignoreError = (): void => {};

const whileFaster: Sharing = (step, stages) => {
  const pace = createPace(watchIdleness);
  const alone = runAlone(stages.flat());
  let stop: (() => void) | undefined;
  return {
    run(meanwhile) {
      if (pace.shares && !stop) dropped.register(pace, (stop = startHelper(step, ignoreError)));
      const started = performance.now();
      if (pace.shares) lead(step.control, stages, meanwhile);
      else alone(meanwhile);
      pace.record(performance.now() - started);
    },
    dispose: () => stop?.(),
  };
};

/** How a large step is to use a second thread, if at all. */
export function sharingNow(): Sharing | undefined {
  if (secondThread.isUsed === "auto") return usableCores() > 1 ? whileFaster : undefined;
  return secondThread.isUsed ? always : undefined;
}
