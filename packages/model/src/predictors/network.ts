import { checkOption, InputError, type Matrix } from "@shiftwise/core";
import { checkFinite, checkRows } from "./checks.js";
import { effectsOf } from "./dense/effects.js";
import { createRun } from "./dense/run.js";
import type { Architecture } from "./description.js";
import { type DrawnNetwork, drawNetworks, type Member } from "./draws.js";
import { either } from "./effect.js";
import type { DomainVector } from "./networks/network.js";
import type { DrawnParameters, Predictor } from "./predictor.js";

export const USUAL_DRAWS = 32;
/** A point-mass posterior draws each member once, so its members are repeated until a domain's z gets this many draws. */
const LEAST_DOMAIN_DRAWS = 16;
/** How many different numbers of draws keep their networks. */
const KEPT_COUNTS = 3;

/** Keeps the results for the counts that were used last. */
function kept<Result>(make: (count: number) => Result): (count: number) => Result {
  const results = new Map<number, Result>();
  return (count) => {
    const result = results.get(count) ?? make(count);
    results.delete(count);
    if (results.size === KEPT_COUNTS) results.delete(results.keys().next().value!);
    results.set(count, result);
    return result;
  };
}

/** A network under its posterior. It draws on the first prediction. */
export function networkPredictor(architecture: Architecture, members: readonly Member[]): Predictor {
  const { inputs, network, posterior } = architecture;
  const { inferDomain } = network;
  const usual = kept((count) => drawNetworks(architecture, members, count));
  const copies = posterior.pointMasses ? Math.ceil(LEAST_DOMAIN_DRAWS / members.length) : 1;
  // All domains share these draws, and differ only in z.
  const forDomains =
    copies === 1
      ? usual
      : kept((count) => drawNetworks(architecture, Array<typeof members>(copies).fill(members).flat(), count));

  function predictorFor(domains?: ReadonlyMap<Member, DomainVector>): Predictor {
    const prepared = kept((count) => {
      const networks = (domains ? forDomains : usual)(count);
      const stacks = networks.map((drawn) => drawn.stack(domains?.get(drawn.member)));
      return { networks, stacks, run: createRun(stacks) };
    });
    return {
      isSingle: posterior.pointMasses === true && members.length === 1 && !domains,
      effects: (direction) =>
        prepared(posterior.pointMasses ? 1 : USUAL_DRAWS)
          .stacks.map((stack) => effectsOf(stack, direction).slice(0, architecture.width))
          .reduce((all, own) => all.map((effect, at) => either(effect, own[at]!))),
      predict(x, draws = USUAL_DRAWS) {
        checkOption("draws", draws, "count");
        checkRows(x, inputs);
        const { networks, run } = prepared(posterior.pointMasses ? 1 : draws);
        return toParameters(architecture, networks, run(x), x.rows);
      },
      ...(inferDomain && { condition }),
    };
  }

  function condition(x: Matrix): Predictor {
    if (x.rows === 0) throw new InputError("EMPTY_DATA", "x is empty. Give at least one row of the domain.");
    checkRows(x, inputs);
    return predictorFor(new Map(members.map((member) => [member, inferDomain!(member.fixed, x)])));
  }

  return predictorFor();
}

/** `output` is `[draws, rows, outputs]`. */
function toParameters(
  { width, outputs }: Architecture,
  networks: readonly DrawnNetwork[],
  output: Float32Array,
  rows: number,
): DrawnParameters {
  checkFinite(output, { rows, width: outputs });
  const draws = networks.length;
  const location = outputs === width ? output : new Float32Array(draws * rows * width);
  if (location !== output)
    for (let col = 0; col < width; col++)
      for (let to = col, from = col; to < location.length; to += width, from += outputs) location[to] = output[from]!;
  if (!networks[0]!.member.noise) return { draws, rows, width, location };
  const noise = new Float32Array(location.length);
  networks.forEach(({ member }, draw) => member.noise!(noise, draw * rows * width, (draw + 1) * rows * width, output));
  return { draws, rows, width, location, noise };
}
