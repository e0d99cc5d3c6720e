import { subkey, type Tensors, tensorKey, tf } from "@shiftwise/backend";
import { deriveKey } from "@shiftwise/core";
import { createProgram } from "@shiftwise/jit";
import type { TrainingData } from "../data/rows.js";
import type { Snapshot } from "../posterior.js";
import { type Arrays, mapValues, nest, readBack, toTensors, within } from "../records.js";
import { flatWeights } from "../weights.js";
import { problemOnBackend } from "./backend.js";
import type { TrainerState } from "./checkpoints.js";
import { checkLosses } from "./divergence.js";
import { createFeed, type Feed, toStepInputs } from "./feed.js";
import { emptyLedger, readLedger, record } from "./ledger.js";
import type { FitOptions, Losses } from "./options.js";
import { forMember, type Problem } from "./problem.js";
import { initialState, trainingStep } from "./step.js";

/** The training step with its state and its batches. `fit` only loops over it. */
export interface Trainer {
  readonly compiled: boolean;
  readonly compileMs: number;
  /** The multiplications and additions in one compiled step's products of two matrices. */
  readonly productFlops: number;
  /** Takes one step, and reads nothing back. */
  step(): void;
  /** The mean losses since the last call. Throws if any of them was not finite. */
  losses(): Promise<Losses>;
  snapshot(): Promise<Snapshot>;
  /** Replaces the settings of the term at this index, which `fit` does for a term with `tuning`. */
  setTermSettings(term: number, settings: Readonly<Record<string, number>>): void;
  /** Starts again from the weights and batches of another member. */
  restart(member: number): Promise<void>;
  /** A copy, with the optimiser's state. */
  state(): Promise<TrainerState>;
  restore(state: TrainerState): void;
  dispose(): void;
}

export async function createTrainer(data: TrainingData, options: FitOptions): Promise<Trainer> {
  return trainerFor(await problemOnBackend(data, options), options);
}

export async function trainerFor(problem: Problem, { compile, onWarning }: FitOptions): Promise<Trainer> {
  let member = 0;
  let feed = createFeed(forMember(problem, member), member);
  let taken = 0;
  let read = 0;
  const ledger = nest("ledger", emptyLedger(2 + problem.terms.length));
  const program = await createProgram(
    (state, inputs) => {
      const next = trainingStep(problem, state, toStepInputs(problem, inputs));
      const updated = record(within("ledger", state), next.losses);
      return { state: { ...next.state, ...nest("ledger", updated) }, outputs: updated };
    },
    { state: { ...(await initialArrays(problem, feed)), ...ledger }, inputs: feed.specs, compile, onWarning },
  );

  const prepareNext = (): void => void feed.at(taken);
  function restore(state: TrainerState): void {
    selectMember(state.member);
    ({ taken, read } = state);
    program.setState(state.arrays);
  }
  function selectMember(next: number): void {
    if (next !== member) feed = createFeed(forMember(problem, next), next);
    member = next;
  }

  return {
    compiled: program.compiled,
    compileMs: program.compileMs,
    productFlops: program.productFlops,
    step: () => program.run(feed.at(taken++), prepareNext),
    async losses() {
      const reading = readLedger(await program.outputs(), taken - read);
      checkLosses(problem, reading, taken);
      program.setState(ledger);
      read = taken;
      const { loss, negLogLikelihood, penalty, terms } = reading;
      return { loss, negLogLikelihood, penalty, terms };
    },
    async snapshot() {
      const state = await program.state();
      const owned = problem.terms.flatMap((_, at) => Object.entries(nest(`${at}`, within(`term${at}/params`, state))));
      return {
        posterior: await readBack(() => problem.inference.toMember(toTensors(within("learned/posterior", state)))),
        fixed: { ...within("frozen", state), ...within("learned/point", state) },
        terms: Object.fromEntries(owned),
      };
    },
    setTermSettings(term, settings) {
      const scalars = mapValues(settings, (value) => ({ shape: [], data: Float32Array.of(value) }));
      program.setState(nest(`term${term}/params`, scalars));
    },
    async restart(next) {
      selectMember(next);
      restore({ member, taken: 0, read: 0, arrays: { ...(await initialArrays(problem, feed)), ...ledger } });
    },
    state: async () => ({ member, taken, read, arrays: await program.state() }),
    restore,
    dispose: () => program.dispose(),
  };
}

function initialArrays(problem: Problem, feed: Feed): Promise<Arrays> {
  const { architecture, parameters, inference } = problem;
  const values = architecture.network.init(parameters, deriveKey(feed.key, "network"));
  const inGroup = (wanted: string): Tensors => {
    const members = parameters.filter(({ group }) => group === wanted);
    return Object.fromEntries(members.map(({ name, shape }) => [name, tf.tensor(values[name]!, [...shape])]));
  };
  return readBack(() => {
    const key = tensorKey(deriveKey(feed.key, "init"));
    const weights = tf.tensor1d(flatWeights(architecture.layout, ({ name }) => values[name]!));
    const start = {
      ...nest("learned/posterior", inference.init(weights, subkey(key, "guide"))),
      ...nest("learned/point", { ...inGroup("point"), ...toTensors(architecture.likelihood.parameters) }),
      ...nest("frozen", inGroup("frozen")),
    };
    const first = mapValues(feed.at(0), (data, name) => tf.tensor(data, [...feed.specs[name]!.shape]));
    return initialState(problem, start, { ...toStepInputs(problem, first), key });
  });
}
