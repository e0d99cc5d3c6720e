import { mme } from "@shiftwise/transfer/adapt";
import { plainNetwork } from "./aligning.js";
import { balanced } from "./baselines.js";
import type { Method } from "./method.js";

/** Minimax entropy (Saito et al., 2019). */
export const minimaxEntropy: Method = {
  needs: ["target", "labelledTarget"],
  task: "classification",
  needsPlainHead: true,
  train: ({ learn }, data, run) => learn(balanced(data), run, mme(plainNetwork(run))),
};
