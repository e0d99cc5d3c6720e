import { damaged, numberIn } from "../stored/fields.js";
import type { NetworkKind, Parameter, Values } from "./network.js";

/** Training's own limit. */
const MAX_DOMAINS = 32;

/**
 * Residual adapters. Each domain from `first` on adds a low-rank product to the hidden kernels, and a full residual to
 * the other parameters. Only the adapter of `domain` predicts, but the flat weights hold them all.
 */
export const adapters: NetworkKind = (spec, sizes, build) => {
  const domains = numberIn("count", "domains", spec.domains);
  const first = numberIn("index", "first", spec.first);
  const domain = numberIn("index", "domain", spec.domain);
  const rank = numberIn("count", "rank", spec.rank);
  if (domains > MAX_DOMAINS || domain >= domains) damaged("its adapters are not of the stated domains");
  const shared = build(spec.network, sizes);
  if (shared.inferDomain) damaged("it has adapters on a latent-domain network");

  const outputKernel = shared.parameters.findLast(({ shape }) => shape.length > 1);
  const lowRank = new Set(
    shared.parameters.filter((each) => each.shape.length === 2 && each !== outputKernel).map(({ name }) => name),
  );
  const adapterOf = (id: number): Parameter[] =>
    shared.parameters.flatMap(({ name, shape }) =>
      lowRank.has(name)
        ? [
            { name: `adapter${id}.${name}.down`, shape: [shape[0]!, rank] },
            { name: `adapter${id}.${name}.up`, shape: [rank, shape[1]!] },
          ]
        : [{ name: `adapter${id}.${name}.shift`, shape }],
    );

  function adapted(values: Values, name: string): Float32Array {
    const part = (suffix: string): Float32Array => values(`adapter${domain}.${name}.${suffix}`);
    const sum = values(name).slice();
    if (!lowRank.has(name)) {
      part("shift").forEach((shift, at) => (sum[at]! += shift));
      return sum;
    }
    const up = part("up");
    const cols = up.length / rank;
    part("down").forEach((down, at) => {
      const to = Math.floor(at / rank) * cols;
      const from = (at % rank) * cols;
      for (let col = 0; col < cols; col++) sum[to + col]! += down * up[from + col]!;
    });
    return sum;
  }

  const ids = Array.from({ length: domains }, (_, id) => id).slice(first);
  return {
    ...shared,
    parameters: [...ids.flatMap(adapterOf), ...shared.parameters],
    bind: (values) => shared.bind(domain < first ? values : (name) => adapted(values, name)),
  };
};
