// The scores of active adversarial adaptation, as `aadaScores` in `@shiftwise/transfer` gives them.
import type { Matrix } from "@shiftwise/core";
import { acquisitionScores, softmaxRows } from "@shiftwise/uncertainty";
import { checkRows } from "./checks.js";
import { createRun, type Run, slicesOf } from "./dense/run.js";
import { dense } from "./dense/steps.js";
import type { Architecture, LikelihoodSpec } from "./description.js";
import { drawNetworks, type Member } from "./draws.js";
import type { DrawnParameters, Predictor } from "./predictor.js";
import { damaged } from "./stored/fields.js";
import { type Folder, type StoredMember, valuesOf } from "./stored/members.js";

/** Bounds the critic's odds at 100 to 1, so that one strange row cannot outweigh all uncertainty. */
const MAX_LOG_ODDS = Math.log(100);
const FEATURE_DRAWS = 8;
/** Only the critic of `aada` keeps this tensor. */
const MARKER = "featureCentre";

const markerIn = (terms: Folder): string | undefined => [...terms.keys()].find((name) => name.endsWith(`/${MARKER}`));

/** For each row, the odds that it is one of the unlabelled target's. A critic knows its own member's features only. */
function readCritic(architecture: Architecture, member: Member, terms: Folder): (x: Matrix) => Float32Array {
  const folder = markerIn(terms)?.slice(0, -MARKER.length) ?? damaged("a member has lost its critic");
  const read = (name: string, ...shape: number[]): Float32Array => valuesOf(terms, folder + name, shape);
  const width = architecture.network.features;
  const hidden = terms.get(`${folder}bias0`)?.data.length || 1;
  const [centre, scale] = [read(MARKER, width), read("featureScale", width)];
  const first = dense(read("kernel0", width, hidden), read("bias0", hidden), true);
  const score = createRun([{ steps: [first, dense(read("kernel1", hidden), read("bias1", 1))] }]);
  let features: Run | undefined;
  return (x) => {
    features ??= createRun(
      drawNetworks(architecture, [member], FEATURE_DRAWS).map((drawn) => {
        const { steps } = drawn.stack();
        return { steps: steps.length > 1 ? steps.slice(0, -1) : steps };
      }),
    );
    const drawn = features(x);
    const sums = new Float64Array(x.rows * width);
    for (let at = 0; at < drawn.length; at++) sums[at % sums.length]! += drawn[at]!;
    const draws = drawn.length / sums.length;
    const data = sums.map((sum, at) => (sum / draws - centre[at % width]!) / scale[at % width]!);
    const clipped = (logOdds: number): number => Math.min(MAX_LOG_ODDS, Math.max(-MAX_LOG_ODDS, logOdds));
    return score({ rows: x.rows, cols: width, data }).map((ofSource) => Math.exp(clipped(-ofSource)));
  };
}

/** The entropy of the class probabilities, or the standard deviation of the mean over the draws, in the label's units. */
function uncertaintyOf({ draws, rows, width, location }: DrawnParameters, likelihood: LikelihoodSpec): Float64Array {
  const size = rows * width;
  const each = Array.from({ length: draws }, (_, draw) => location.subarray(draw * size, (draw + 1) * size));
  if (likelihood.kind === "categorical") {
    const chances = each.map((data) => softmaxRows({ rows, cols: width, data }));
    return acquisitionScores(chances, "entropy");
  }
  const variances = new Float64Array(rows);
  for (let at = 0; at < size; at++) {
    const mean = each.reduce((sum, values) => sum + values[at]!, 0) / draws;
    const variance = each.reduce((sum, values) => sum + (values[at]! - mean) ** 2, 0) / draws;
    variances[Math.floor(at / width)]! += variance * likelihood.scale[at % width]! ** 2;
  }
  return variances.map(Math.sqrt);
}

/**
 * The critics' mean odds times the uncertainty of `predictor`. There is none without a critic, or for a single
 * regression network, which has no doubt to rank rows by.
 */
export function readLabelValues(
  architecture: Architecture,
  stored: readonly StoredMember[],
  members: readonly Member[],
  predictor: Predictor,
): Predictor["labelValues"] {
  const { likelihood } = architecture.description;
  if (!markerIn(stored[0]!.terms) || (predictor.isSingle && likelihood.kind === "gaussian")) return undefined;
  const critics = members.map((member, at) => readCritic(architecture, member, stored[at]!.terms));
  return (x) => {
    checkRows(x, architecture.inputs);
    const values = new Float64Array(x.rows);
    for (const slice of slicesOf(x)) {
      const uncertainty = uncertaintyOf(predictor.predict(slice), likelihood);
      for (const critic of critics)
        critic(slice).forEach(
          (odds, row) => (values[slice.first + row]! += (odds * uncertainty[row]!) / critics.length),
        );
    }
    return values;
  };
}
