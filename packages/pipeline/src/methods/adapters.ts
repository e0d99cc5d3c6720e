import { adapters, addAdapter } from "@shiftwise/transfer/adapt";
import { shortened } from "../learners/network.js";
import { plainNetwork } from "./aligning.js";
import { balanced, onTargetLabels } from "./baselines.js";
import type { Method } from "./method.js";
import { startingNetwork } from "./start.js";

/** More source domains than this share one adapter. */
const MOST_ADAPTERS = 8;

/** A shared network with a small residual adapter for each domain (Rebuffi et al., 2017). */
export const withAdapters: Method = {
  needs: ["labelledTarget"],
  continues: true,
  leavesSource: true,
  async train({ learn, constrain, start }, data, run) {
    if (start)
      return learn(
        onTargetLabels(data),
        shortened(run),
        addAdapter((await startingNetwork(start.fit, data.labelledTarget!)).model),
      );
    const domains = data.source.domains?.every((id) => id < MOST_ADAPTERS) ? data.source.domains : undefined;
    const shared = constrain(plainNetwork(run), run.settings.hidden, data.source.y);
    const joint = adapters(balanced({ ...data, source: { ...data.source, domains } }), shared);
    return learn(joint.data, run, { network: joint.network });
  },
};
