import { deriveKey, InputError } from "@shiftwise/core";
import type { PreparedRows } from "../data/rows.js";
import type { Draws } from "../likelihoods/likelihood.js";
import type { Snapshot } from "../posterior.js";
import { drawNetworks } from "../prediction/draws.js";
import { createForward } from "../prediction/forward.js";
import type { FitOptions } from "./options.js";
import type { Problem } from "./problem.js";

const DRAWS = { scoring: 8, calibrating: 32 };
/** The factor on the noise is searched for between 2⁻⁸ and 2⁸. */
const LOG2_RANGE = 8;

export interface Validator {
  /** The monitored loss. Every check uses the same draws, so two checks differ only by what was learned in between. */
  score(snapshot: Snapshot, rows: PreparedRows): Promise<number>;
  /** The snapshots of one run, with the one factor on their noise under which the rows are likeliest. */
  calibrateNoise(snapshots: readonly Snapshot[], rows: PreparedRows): Promise<Snapshot[]>;
}

/** Absent if there are no validation rows. */
export function createValidator(problem: Problem, options: FitOptions): Validator | undefined {
  const { architecture, posterior, key } = problem;
  const { likelihood } = architecture;
  if (options.calibrateNoise && !likelihood.scaleNoise)
    throw new InputError("BAD_OPTION", "calibrateNoise is for a likelihood with noise, such as gaussian(). Remove it.");
  if (!problem.validation && problem.held === 0) {
    const option = (["earlyStopping", "calibrateNoise"] as const).find((name) => options[name]);
    if (!option) return undefined;
    throw new InputError(
      "BAD_OPTION",
      `${option} needs held-out rows. Pass them to fit as "validation", or set holdOut.`,
    );
  }

  const forward = createForward(architecture, options);
  const predict = async (snapshots: readonly Snapshot[], { x }: PreparedRows, count: number): Promise<Draws> =>
    forward(await drawNetworks(posterior, snapshots, deriveKey(key, "validation"), count), x);
  return {
    async score(snapshot, rows) {
      const scores = likelihood.score(await predict([snapshot], rows, DRAWS.scoring), rows.y!);
      return scores[options.earlyStopping?.monitor ?? "logLoss"];
    },
    async calibrateNoise(snapshots, rows) {
      const { means, sds } = await predict(snapshots, rows, DRAWS.calibrating);
      const log2Factor = ternarySearch((power) => {
        const scaled = sds.map((sd) => ({ ...sd, data: sd.data.map((value) => value * 2 ** power) }));
        return likelihood.score({ means, sds: scaled }, rows.y!).logLoss;
      });
      return snapshots.map((snapshot) => ({
        ...snapshot,
        fixed: likelihood.scaleNoise!(snapshot.fixed, 2 ** log2Factor),
      }));
    },
  };
}

/** The minimum of a unimodal function within `LOG2_RANGE` of 0. */
function ternarySearch(loss: (at: number) => number): number {
  let [low, high] = [-LOG2_RANGE, LOG2_RANGE];
  while (high - low > 0.01) {
    const third = (high - low) / 3;
    if (loss(low + third) < loss(high - third)) high -= third;
    else low += third;
  }
  return (low + high) / 2;
}
