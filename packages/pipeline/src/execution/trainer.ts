import { mean, upTo } from "@shiftwise/core/statistics";
import type { Learner } from "../learners/learner.js";
import { LEARNERS } from "../learners/registry.js";
import type { Trainer } from "../learners/trainer.js";
import { methodNamed } from "../methods/registry.js";
import type { InputOf, ResultOf } from "./handlers.js";
import type { Progress } from "./progress.js";
import type { Shared } from "./training-jobs.js";

/** Runs one job. `watch` is called if the job is new to the caller, and gives the callback for its progress. */
export type RunJob = <Which extends "fit" | "trial">(
  kind: Which,
  input: InputOf<Which>,
  watch: () => (done: number) => void,
) => Promise<ResultOf<Which>["value"]>;

/** A trainer that turns each request into jobs: one, or one for each member of an ensemble. */
export function createTrainer(shared: Shared, runJob: RunJob, progress: Progress): Trainer {
  return {
    tryOut: ({ isLast, ...request }, fold) => runJob("trial", { ...request, shared, fold }, progress.nextTrial),
    async train({ isLast, ...request }) {
      const { ensemble }: Learner = LEARNERS[request.learner];
      const isWhole =
        request.isUnconstrained ?? (request.method !== undefined && methodNamed(request.method).readsDomains);
      const size = ensemble && !isWhole ? ensemble.size(shared.setup, request.run) : 1;
      const runs = size > 1 ? upTo(size).map((member) => ({ ...request.run, member })) : [request.run];
      const shares = runs.map(() => 0);
      const show = isLast ? progress.last : request.run.mode === "trial" ? progress.nextTrial() : () => {};
      const fits = await Promise.all(
        runs.map(async (run, at) => {
          const onProgress = (done: number): void => show(mean(shares.fill(done, at, at + 1)));
          const fit = await runJob("fit", { ...request, shared, run }, () => onProgress);
          shares[at] = 1;
          return fit;
        }),
      );
      if (isLast) progress.last(1);
      return size > 1 ? ensemble!.join(fits) : fits[0]!;
    },
  };
}
