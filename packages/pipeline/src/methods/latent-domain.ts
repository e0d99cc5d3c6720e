import { upTo } from "@shiftwise/core/statistics";
import { hasShape, ignoredBy } from "@shiftwise/model/parts";
import { createModel } from "@shiftwise/nn";
import { condition, latentDomain } from "@shiftwise/transfer/latent-domain";
import { freePartOf } from "../learners/constrained.js";
import type { Method } from "./method.js";

/** Infers a vector for each domain from its unlabelled rows, and predicts under it (Kumagai and Iwata, 2018). */
export const latentDomains: Method = {
  needs: ["domain"],
  readsDomains: true,
  async train({ learn, constrain, rules }, data, run) {
    const { source, features, target, labelledTarget } = data;
    const ids = new Map([...new Set(source.domains)].map((domain, id) => [domain, id]));
    // A trial that holds out one of two domains has no differences to learn from.
    if (ids.size < 2) return learn(data, run);
    // The vector must not follow a ruled column, or a change in that would move the prediction by another path.
    const ignored = new Set([
      ...ignoredBy(rules),
      ...rules.flatMap((rule) => (rule.isExact && hasShape(rule) ? rule.columns : [])),
    ]);
    const encoderInputs = upTo(features.length).filter((at) => !ignored.has(features[at]!.column));
    const rows = {
      ...data,
      source: { ...source, domains: source.domains!.map((domain) => ids.get(domain)!) },
      labelledTarget: labelledTarget && { ...labelledTarget, domains: labelledTarget.y.map(() => ids.size) },
    };
    const { hidden } = run.settings;
    const { network, terms } = latentDomain({ hidden, encoderInputs });
    const model = await learn(rows, run, { network: constrain(network, hidden, source.y), terms });
    const { members } = await condition(freePartOf(model), (target ?? labelledTarget)?.x);
    return createModel({ ...model, members });
  },
};
