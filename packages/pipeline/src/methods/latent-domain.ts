import { upTo } from "@shiftwise/core/statistics";
import { ignoredBy } from "@shiftwise/model/parts";
import { condition, latentDomain } from "@shiftwise/transfer/latent-domain";
import type { Method } from "./method.js";

/** Infers a vector for each domain from its unlabelled rows, and predicts under it (Kumagai and Iwata, 2018). */
export const latentDomains: Method = {
  needs: ["domain"],
  readsDomains: true,
  async train({ learn, rules }, data, run) {
    const { source, features, target, labelledTarget } = data;
    const ids = new Map([...new Set(source.domains)].map((domain, id) => [domain, id]));
    // A trial that holds out one of two domains has no differences to learn from.
    if (ids.size < 2) return learn(data, run);
    const ignored = ignoredBy(rules);
    const encoderInputs = upTo(features.length).filter((at) => !ignored.has(features[at]!.column));
    const rows = {
      ...data,
      source: { ...source, domains: source.domains!.map((domain) => ids.get(domain)!) },
      labelledTarget: labelledTarget && { ...labelledTarget, domains: labelledTarget.y.map(() => ids.size) },
    };
    const model = await learn(rows, run, latentDomain({ hidden: run.settings.hidden, encoderInputs }));
    return condition(model, (target ?? labelledTarget)?.x);
  },
};
