// The posterior of a correction, for one batch.
import { atShare, mean, upTo } from "@shiftwise/core/statistics";
import type { Basis } from "./basis.js";
import { meanOutputs, type Batch, fittedBy, type Prior, readerFor, solverFor } from "./batch.js";
import type { ByOutput } from "./readings.js";
import type { Sizes } from "./sizes.js";

const NEWTON_STEPS = 4;
/** No state counts for more than this many times the average in a held-out prediction (Ionides, 2008). */
const MOST_IMPORTANCE = 4;

export interface Posterior {
  /** The mean move along each of the directions. */
  readonly slopes: Float64Array;
  /** For each output, the mean weights on the design if the slopes are moved by `cut`. */
  weights(cut: Float64Array): Float64Array[];
  /** How far each row's own label moved its fit. */
  readonly optimism: ByOutput;
  /** The variance of the first output's change at a new row like these, under middling sizes. */
  readonly doubt: number;
}

/** Averaged over the sizes. A row is left out of that average too, by importance weights (Gelfand et al., 1992). */
export function posteriorOf(batch: Batch, prior: Prior, all: readonly Sizes[]): Posterior {
  const [solve, { read, move }] = [solverFor(batch, prior), readerFor(batch, prior)];
  const outputs = upTo(prior.scale.outputs);
  const some = all.filter((_, at) => at % Math.ceil(all.length / 3) === 0);
  for (let step = 0; step < NEWTON_STEPS; step++) {
    const readings = read();
    move(
      some.map((sizes) => solve(sizes, readings, outputs)),
      some,
      readings,
      outputs,
    );
  }
  const readings = read();
  const fits = all.map((sizes) => solve(sizes, readings, outputs));
  const heldOut = fits.map((fit) => {
    const [variances, pulls] = [fit.heldOutVariances(), fit.pulls(fit.slopes)];
    const errors = pulls.map((own, output) => own.map((pull, row) => pull * variances[output]![row]!));
    const surprise = (row: number): number =>
      outputs.reduce((sum, at) => sum + (errors[at]![row]! * pulls[at]![row]! + Math.log(variances[at]![row]!)) / 2, 0);
    return { errors, variances, surprises: pulls[0]!.map((_, row) => surprise(row)) };
  });
  const importances = batch.design.map((_, row) => {
    const logs = heldOut.map(({ surprises }) => surprises[row]!);
    const own = logs.map((log) => Math.exp(log - Math.max(...logs)));
    return own.map((each) => Math.min(each, MOST_IMPORTANCE * mean(own)));
  });
  const fitted = meanOutputs(fits.map((fit, at) => fittedBy(fit, all[at]!, readings)));
  const doubts = Float64Array.from(heldOut, ({ variances }, at) =>
    mean(variances[0]!.map((own, row) => Math.max(0, own - all[at]!.noise * readings[0]!.variances[row]!))),
  );
  return {
    doubt: atShare(doubts.sort(), 0.5),
    slopes: meanOutputs(fits.map(({ slopes }) => [slopes]))[0]!,
    optimism: fitted.map((own, output) =>
      own.map(
        (each, row) =>
          each -
          readings[output]!.values[row]! +
          mean(
            heldOut.map(({ errors }) => errors[output]![row]!),
            importances[row],
          ),
      ),
    ),
    weights: (cut) =>
      meanOutputs(
        fits.map((fit, at) =>
          fit
            .pulls(fit.slopes.map((slope, place) => slope + cut[place]!))
            .map((pulls) => weightsFrom(pulls, batch, prior.basis, all[at]!)),
        ),
      ),
  };
}

function weightsFrom(pulls: Float64Array, { design }: Batch, { terms, columns }: Basis, sizes: Sizes): Float64Array {
  const sums = new Float64Array(terms.length);
  design.forEach((own, row) => {
    for (let term = 0; term < sums.length; term++) sums[term]! += pulls[row]! * own[term]!;
  });
  const weights = sums.map((sum, term) => sum * sizes[terms[term]!.block]);
  for (const { term, variance } of sizes.singles) weights[term]! += sums[term]! * variance * columns;
  return weights;
}
