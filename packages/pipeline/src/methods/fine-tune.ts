import { fineTune } from "@shiftwise/transfer/adapt";
import { shortened } from "../learners/network.js";
import { onTargetLabels } from "./baselines.js";
import type { Method } from "./method.js";
import { startingNetwork } from "./start.js";

/** Trains on the labelled target, with the source's posterior as the prior. */
export const fineTuning: Method = {
  needs: ["labelledTarget"],
  continues: true,
  needsStart: true,
  leavesSource: true,
  train: async ({ learn, start }, data, run) =>
    learn(onTargetLabels(data), shortened(run), fineTune(await startingNetwork(start!.fit, data.labelledTarget!))),
};
