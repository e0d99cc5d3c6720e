import { digestOf } from "@shiftwise/core";
import type { FitOptions } from "./options.js";
import type { Problem } from "./problem.js";
import type { Trainer } from "./trainer.js";

const SCHEDULE_POINTS = 20;

/**
 * A digest of the data and settings, by which a checkpoint of another fit is refused. A prior, a term or an optimiser
 * may be a closure with no spec, so the digest includes the state after one trial step, which is then undone.
 */
export async function fingerprintOf(problem: Problem, trainer: Trainer, options: FitOptions): Promise<string> {
  const { architecture, posterior, terms, optimiser, streams, validation, held, steps, batchSize, key } = problem;
  const start = await trainer.state();
  trainer.step();
  const stepped = await trainer.state();
  trainer.restore(start);
  return digestOf([
    [streams, validation, held, steps, batchSize, key],
    [architecture.network.spec, architecture.likelihood.spec, posterior.spec, posterior.members],
    terms.map(({ name, spec, weight }) => [name, spec, weight]),
    Array.from({ length: SCHEDULE_POINTS + 1 }, (_, at) => optimiser.learningRate(at / SCHEDULE_POINTS)),
    [options.checkEvery, options.earlyStopping, options.calibrateNoise, options.member],
    stepped.arrays,
  ]);
}
