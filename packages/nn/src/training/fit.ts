import { checkOption, createPauses, deriveKey, InputError, type Warning } from "@shiftwise/core";
import type { TrainingData } from "../data/rows.js";
import type { RegressionPrediction } from "../likelihoods/gaussian.js";
import type { Snapshot } from "../posterior.js";
import { createModel, type Model } from "../prediction/model.js";
import { problemOnBackend } from "./backend.js";
import type { RunState } from "./checkpoints.js";
import { checkOutcome } from "./divergence.js";
import { fingerprintOf } from "./fingerprint.js";
import { finishMember } from "./finish.js";
import type { FitOptions } from "./options.js";
import { forMember, type Problem } from "./problem.js";
import { type Trainer, trainerFor } from "./trainer.js";
import { createTuner, type Tuner } from "./tuner.js";
import { createValidator, type Validator } from "./validation.js";

/** How often in a run tuned terms are adjusted. */
const TUNINGS = 30;

/** Trains a network × a likelihood × a posterior × a list of terms. This is the only training loop. */
export async function fit<Prediction = RegressionPrediction>(
  data: TrainingData,
  options: FitOptions<Prediction>,
): Promise<Model<Prediction>> {
  options.signal?.throwIfAborted();
  const problem = await problemOnBackend(data, options);
  const { architecture, posterior } = problem;
  const count = posterior.members ?? 1;
  const { member: first = 0 } = options;
  if (!Number.isInteger(first) || first < 0 || first >= count)
    throw new InputError("BAD_OPTION", `member is ${first}. Give a whole number from 0 to ${count - 1}.`);
  const end = options.member === undefined ? count : first + 1;
  const validator = createValidator(problem, options);
  const trainer = await trainerFor(problem, options);
  const members: Snapshot[] = [];
  const warnings: Warning[] = [];
  function onWarning(warning: Warning): void {
    warnings.push(warning);
    options.onWarning?.(warning);
  }
  let tuner: Tuner | undefined;
  try {
    const slot = options.checkpoints?.nextFit(await fingerprintOf(problem, trainer, options));
    const earlier = slot?.earlier;
    members.push(...(earlier?.members ?? []));
    earlier?.warnings.forEach(onWarning);
    for (let member = earlier?.done ?? first; member < end; member++) {
      const own = forMember(problem, member);
      if (member > 0) await trainer.restart(member);
      // A tuner holds source rows, so members that have different ones cannot share it.
      if (!tuner || own !== problem) {
        const previous = tuner;
        tuner = await createTuner(own, trainer, { ...options, onWarning: options.onWarning && onWarning });
        previous?.dispose();
      }
      const resumption: Resumption = {
        from: member === earlier?.done ? earlier.run : undefined,
        async offer(run) {
          if (slot?.isDue()) await slot.save({ done: member, members, warnings, run: await run() });
        },
      };
      const finished: Snapshot[] = [];
      for (const snapshot of await trainMember(own, { trainer, tuner, validator, resumption }, member, options))
        finished.push(await finishMember(own, snapshot, member, { compile: options.compile ?? trainer.compiled }));
      members.push(...(options.calibrateNoise ? await validator!.calibrateNoise(finished, own.validation!) : finished));
    }
    slot?.keep({ done: end, members, warnings });
  } finally {
    trainer.dispose();
    tuner?.dispose();
  }
  return createModel({ architecture, posterior, members, key: deriveKey(problem.key, "predict") }, options);
}

interface Resumption {
  readonly from?: RunState;
  /** Called at each check. It asks for the state only if a checkpoint is due. */
  offer(run: () => Promise<RunState>): Promise<void>;
}

interface Tools {
  readonly trainer: Trainer;
  readonly tuner?: Tuner;
  readonly validator?: Validator;
  readonly resumption: Resumption;
}

/** One member's run: the states that the posterior collects, or else the best or last one. */
async function trainMember(
  problem: Problem,
  { trainer, tuner, validator, resumption }: Tools,
  member: number,
  { checkEvery = Math.ceil(problem.steps / 50), earlyStopping, signal, onProgress }: FitOptions,
): Promise<Snapshot[]> {
  const { steps, inference, posterior } = problem;
  checkOption("checkEvery", checkEvery, "count");
  const patience = checkOption("patience", earlyStopping?.patience ?? 10, "count");
  const { from } = resumption;
  const collected = [...(from?.collected ?? [])];
  let { best, firstLoss = 0, lastLoss = 0 }: Partial<RunState> = from ?? {};
  const pauses = createPauses();

  if (from) trainer.restore(from.trainer);
  else await tuner?.tune(0);
  for (let step = (from?.trainer.taken ?? 0) + 1; step <= steps; step++) {
    trainer.step();
    if (tuner && (step % Math.ceil(steps / TUNINGS) === 0 || step === steps)) await tuner.tune(step);
    if (inference.collect?.(step, steps)) collected.push(await trainer.snapshot());
    if (step % checkEvery === 0 || step === steps) {
      const losses = await trainer.losses();
      lastLoss = losses.negLogLikelihood;
      if (step === 1) firstLoss = lastLoss;
      const snapshot = validator && (await trainer.snapshot());
      const validation = snapshot && (await validator.score(snapshot, problem.validation!));
      onProgress?.({ ...losses, member, members: posterior.members ?? 1, step, steps, validation });
      // A sampler is never stopped early: its result is the chain of draws, not the best one.
      if (earlyStopping && snapshot && !inference.collect) {
        // The terms count too. Otherwise the best state could be an early one that still breaks the rules.
        const monitored = losses.terms.reduce((sum, term) => sum + term, validation!);
        if (!best || monitored < best.monitored) best = { snapshot, monitored, loss: lastLoss, step };
        else if (step - best.step >= patience * checkEvery) break;
      }
      await resumption.offer(async () => ({ trainer: await trainer.state(), collected, best, firstLoss, lastLoss }));
    } else if (step === 1) firstLoss = (await trainer.losses()).negLogLikelihood;
    if (pauses.isDue()) await pauses.take();
    signal?.throwIfAborted();
  }

  const kept = collected.length > 0 ? collected : [best?.snapshot ?? (await trainer.snapshot())];
  const arrays = kept.flatMap((snapshot) => [snapshot.posterior, snapshot.fixed]);
  checkOutcome(problem, arrays, firstLoss, best?.loss ?? lastLoss);
  return kept;
}
