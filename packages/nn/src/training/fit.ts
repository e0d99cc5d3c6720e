import { useBackend } from "@shiftwise/backend";
import { checkOption, deriveKey, InputError } from "@shiftwise/core";
import type { RegressionPrediction } from "../likelihoods/gaussian.js";
import { drawNetworks } from "../prediction/draws.js";
import { createForward } from "../prediction/forward.js";
import { createModel, type Model } from "../prediction/model.js";
import type { TrainingData } from "./data.js";
import { checkOutcome } from "./divergence.js";
import type { FitOptions } from "./options.js";
import { type Problem, setUpProblem } from "./problem.js";
import { type Snapshot, type Trainer, trainerFor } from "./trainer.js";
import { createTuner, type Tuner } from "./tuner.js";

const VALIDATION_DRAWS = 8;
/** How often in a run tuned terms are adjusted. */
const TUNINGS = 30;
/** How long training may hold the thread before timers, signals and messages get a turn. */
const TURN_MS = 50;

/** Trains a network × a likelihood × a posterior × a list of terms. This is the only training loop. */
export async function fit<Prediction = RegressionPrediction>(
  data: TrainingData,
  options: FitOptions<Prediction>,
): Promise<Model<Prediction>> {
  options.signal?.throwIfAborted();
  await useBackend(options.backend);
  const problem = setUpProblem(data, options);
  const { architecture, posterior, inference, streams } = problem;
  if (options.earlyStopping && !problem.validation)
    throw new InputError("BAD_OPTION", 'earlyStopping needs held-out rows. Pass them to fit as "validation".');

  const validate = validator(problem, options);
  const trainer = await trainerFor(problem, options);
  const snapshots: Snapshot[] = [];
  let tuner: Tuner | undefined;
  try {
    tuner = await createTuner(problem, trainer, options);
    for (let member = 0; member < (posterior.members ?? 1); member++) {
      if (member > 0) await trainer.restart(member);
      snapshots.push(...(await trainMember(problem, { trainer, tuner, validate }, member, options)));
    }
  } finally {
    trainer.dispose();
    tuner?.dispose();
  }

  const members: Snapshot[] = [];
  for (const snapshot of snapshots) {
    const context = { architecture, fixed: snapshot.fixed, source: streams.source };
    members.push({
      ...snapshot,
      posterior: (await inference.finish?.(snapshot.posterior, context)) ?? snapshot.posterior,
    });
  }
  return createModel({ architecture, posterior, members, key: deriveKey(problem.key, "predict") }, options);
}

type Validator = (snapshot: Snapshot) => Promise<number>;

/** Every check uses the same draws, so that two checks differ only by what was learned between them. */
function validator({ architecture, posterior, validation, key }: Problem, options: FitOptions): Validator | undefined {
  if (!validation) return undefined;
  const forward = createForward(architecture, options);
  return async (snapshot) => {
    const networks = await drawNetworks(posterior, [snapshot], deriveKey(key, "validation"), VALIDATION_DRAWS);
    const scores = architecture.likelihood.score(await forward(networks, validation.x), validation.y!);
    return scores[options.earlyStopping?.monitor ?? "logLoss"];
  };
}

/** One run from a fresh start: the states that the posterior collects, or else the best or last one. */
async function trainMember(
  problem: Problem,
  { trainer, tuner, validate }: { trainer: Trainer; tuner?: Tuner; validate?: Validator },
  member: number,
  { checkEvery = Math.ceil(problem.steps / 50), earlyStopping, signal, onProgress }: FitOptions,
): Promise<Snapshot[]> {
  const { steps, inference, posterior } = problem;
  checkOption("checkEvery", checkEvery, "count");
  const patience = checkOption("patience", earlyStopping?.patience ?? 10, "count");
  const collected: Snapshot[] = [];
  let best: { snapshot: Snapshot; monitored: number; loss: number; step: number } | undefined;
  let firstLoss = 0;
  let lastLoss = 0;
  let turnEnds = performance.now() + TURN_MS;

  await tuner?.tune(0);
  for (let step = 1; step <= steps; step++) {
    trainer.step();
    if (tuner && (step % Math.ceil(steps / TUNINGS) === 0 || step === steps)) await tuner.tune(step);
    if (inference.collect?.(step, steps)) collected.push(await trainer.snapshot());
    if (step % checkEvery === 0 || step === steps) {
      const losses = await trainer.losses();
      lastLoss = losses.negLogLikelihood;
      if (step === 1) firstLoss = lastLoss;
      const snapshot = validate && (await trainer.snapshot());
      const validation = snapshot && (await validate(snapshot));
      onProgress?.({ ...losses, member, members: posterior.members ?? 1, step, steps, validation });
      // A sampler must run on: its draws are the result, not its best point.
      if (earlyStopping && snapshot && !inference.collect) {
        // Without the terms, the best state would be one from before a rule had taken hold.
        const monitored = losses.terms.reduce((sum, term) => sum + term, validation!);
        if (!best || monitored < best.monitored) best = { snapshot, monitored, loss: lastLoss, step };
        else if (step - best.step >= patience * checkEvery) break;
      }
    } else if (step === 1) firstLoss = (await trainer.losses()).negLogLikelihood;
    if (performance.now() > turnEnds) {
      await new Promise((resume) => setTimeout(resume));
      turnEnds = performance.now() + TURN_MS;
    }
    signal?.throwIfAborted();
  }

  const kept = collected.length > 0 ? collected : [best?.snapshot ?? (await trainer.snapshot())];
  const arrays = kept.flatMap((snapshot) => [snapshot.posterior, snapshot.fixed]);
  checkOutcome(problem, arrays, firstLoss, best?.loss ?? lastLoss);
  return kept;
}
