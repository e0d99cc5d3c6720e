import { deriveKey, type Key, type Matrix, permutation, takeRows, toKey, type Warning } from "@shiftwise/core";
import type { Arrays, Draws, FitOptions } from "@shiftwise/nn";
import { layerScaled } from "../gaussian/diagonal-priors.js";
import { type FittedPrior, type FunctionPrior, priorModel } from "./fitted-prior.js";
import { learnedPrior } from "./priors.js";

/** Ignoring 99 of 100 like inputs still leaves a spread of √0.01 = 0.1. */
const COLLAPSED_BELOW = 0.05;
const ROWS = 128;
const DRAWS = 16;

/** Completes a prior that has just been trained, and warns if it has collapsed. `options.prior` is its base prior. */
export async function checkedPrior<Prediction>(
  functions: FunctionPrior<Prediction>,
  x: Matrix,
  {
    prior: base = layerScaled(),
    seed,
    compile,
    onWarning,
  }: Pick<FitOptions, "prior" | "seed" | "compile" | "onWarning">,
): Promise<FittedPrior<Prediction>> {
  const { architecture, gaussian } = functions;
  const prior = { ...learnedPrior(architecture.layout, gaussian, architecture.inputs.features), ...functions };
  const key = deriveKey(toKey(seed), "collapse");
  const rows = takeRows(x, permutation(deriveKey(key, "rows"), x.rows).subarray(0, ROWS));
  // Both priors get the same noise, so that few draws give a steady ratio.
  const spreadOf = async (each: FunctionPrior): Promise<number> =>
    spreadOverRows(await priorModel(each, { seed: key, compile }).sample(rows, { draws: DRAWS }));
  const before = await spreadOf({
    architecture,
    gaussian: base.over(architecture.layout).gaussian!,
    fixed: untrained(functions, key),
  });
  if (before === 0) return { ...prior, warnings: [] };

  const spread = (await spreadOf(functions)) / before;
  const warnings = spread < COLLAPSED_BELOW ? [collapsed(spread)] : [];
  for (const warning of warnings) onWarning?.(warning);
  return { ...prior, spread, warnings };
}

/** The root of each draw's variance over the rows, averaged over draws and outputs. An offset adds nothing to it. */
function spreadOverRows({ means }: Draws): number {
  let total = 0;
  for (const { rows, cols, data } of means) {
    for (let col = 0; col < cols; col++) {
      // From the first row, so that equal rows give exactly 0.
      const gaps = Array.from({ length: rows }, (_, row) => data[row * cols + col]! - data[col]!);
      const centre = gaps.reduce((sum, gap) => sum + gap, 0) / rows;
      total += gaps.reduce((sum, gap) => sum + (gap - centre) ** 2, 0) / (rows * cols);
    }
  }
  return Math.sqrt(total / means.length);
}

/** Point parameters can collapse too, so the base prior gets them as they were before training. */
function untrained({ architecture: { network, inputs, likelihood }, fixed }: FunctionPrior, key: Key): Arrays {
  const parameters = network.parameters({ inputs: inputs.features.length, outputs: likelihood.outputs });
  const outside = parameters.filter(({ name }) => name in fixed);
  if (outside.length === 0) return fixed;
  const values = network.init(parameters, key);
  return { ...fixed, ...Object.fromEntries(outside.map(({ name, shape }) => [name, { shape, data: values[name]! }])) };
}

function collapsed(spread: number): Warning {
  return {
    code: "PRIOR_COLLAPSED",
    message:
      `The prior has collapsed to a nearly constant network: from row to row its predictions vary ` +
      `${(100 * spread).toPrecision(2)}% as much as the base prior's, so a model fitted under it may learn little. ` +
      "Learn it with a larger tau, with a loss that shrinking cannot satisfy (ignore's relative: true), " +
      "or with fixMeans and only.",
  };
}
