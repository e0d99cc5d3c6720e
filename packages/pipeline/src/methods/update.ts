import type { Method } from "./method.js";

/** The source's model is a prior that the labelled target moves. It is a stage of its own, whose parts lie in `update/`. */
export const updating: Method = { needs: ["labelledTarget"], continues: true, leavesSource: true, updates: true };
