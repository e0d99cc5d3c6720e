import { fineTune } from "@shiftwise/transfer/adapt";
import { shortened } from "../learners/network.js";
import { onTargetLabels } from "./baselines.js";
import type { Method } from "./method.js";
import { startingNetwork } from "./start.js";

/** The least width of the prior, for rows that the model explains and for rows that it does not. */
const FLOOR = { least: 0.003, most: 0.3 };

/**
 * Trains on the labelled target, with the source's posterior as the prior. If the model explains the rows, that is a plain
 * Bayesian update. The prior widens and weighs less only as far as they show a change, since it would else fit their noise.
 */
export const fineTuning: Method = {
  needs: ["labelledTarget"],
  continues: true,
  needsStart: true,
  leavesSource: true,
  async train({ learn, start }, data, run) {
    const { model, misfit } = await startingNetwork(start!.fit, data.labelledTarget!);
    const floor = Math.max(FLOOR.least, FLOOR.most * Math.sqrt(misfit));
    const settings = { ...run.settings, klWeight: run.settings.klWeight ** misfit };
    return learn(onTargetLabels(data), shortened({ ...run, settings }), fineTune(model, { floor }));
  },
};
