import { deriveKey, type Key, type Matrix, permutation, takeRows, type Warning } from "@shiftwise/core";
import { columnOf, groupRows, mean, moments, upTo } from "@shiftwise/core/statistics";
import { importanceWeights } from "@shiftwise/shift/density-ratio";
import { fitJcpot } from "@shiftwise/shift/shallow";
import { largestDomains } from "../data/domains.js";
import type { TableData } from "../data/rows.js";
import type { Setup } from "../learners/learner.js";
import { percent } from "../wording/words.js";
import type { Method } from "./method.js";
import { checkTarget, comparedIn, planned, PLANNED_ROWS, takeColumns } from "./transport.js";
import { WEIGHTS } from "./weights.js";

/** Under label shift the small domains may as well be one. */
const MOST_SOURCES = 8;
/** A column may still tell the classes apart by its spread, or together with another. */
const LEAST_SCALE = 0.1;

/**
 * A column that says nothing of the class pairs rows by chance, which draws the shares toward equal ones. So each
 * counts in the squared distances by the share of its variance that lies between the classes' means.
 */
function weightOf(values: Float64Array, y: Float64Array, classes: number): number {
  const [sums, counts] = [new Float64Array(classes), new Float64Array(classes)];
  y.forEach((label, row) => {
    sums[label]! += values[row]!;
    counts[label]!++;
  });
  const between = moments(y.map((label) => sums[label]! / counts[label]!)).sd;
  const { sd } = moments(values);
  return Math.max(LEAST_SCALE, sd > 0 ? between / sd : 0);
}

/** The target's class shares by JCPOT (Redko et al., 2019), and the weights under which each source domain has them. */
export function jointShares(
  data: TableData,
  { rules, classes }: Pick<Setup, "rules" | "classes">,
  key: Key,
): { shares: Float64Array; weights: Float64Array; warnings: Warning[] } {
  const { x, y, domains } = data.source;
  const used = comparedIn(data, rules);
  const { ids, count } = largestDomains(domains!, MOST_SOURCES);
  // A source's own shares do not enter the estimate, so each class of each gets an equal part of the sample.
  const cells = groupRows(ids.map((id, row) => id * classes + y[row]!));
  const quota = Math.ceil(PLANNED_ROWS / cells.length);
  const sampled = cells.flatMap((rows, at) =>
    Array.from(permutation(deriveKey(key, at), rows.length).subarray(0, quota), (place) => rows[place]!),
  );
  const scales = used.map((feature) => weightOf(columnOf(x, feature), y, classes));
  const scaled = (rows: Matrix): Matrix => ({
    ...rows,
    data: Float64Array.from(rows.data, (value, at) => value * scales[at % rows.cols]!),
  });
  const sources = upTo(count).map((id) => {
    const rows = sampled.filter((row) => ids[row] === id);
    return { x: scaled(takeColumns(takeRows(x, rows), used)), y: rows.map((row) => y[row]!) };
  });
  const target = { x: scaled(planned(data.target!, used, deriveKey(key, "target")).x) };
  const { shares, converged } = fitJcpot({ sources, target });

  const wanted = shares.map((share, label) =>
    Math.max(share, WEIGHTS.leastForClass * mean(y.map((each) => Number(each === label)))),
  );
  const sizes = new Float64Array(count);
  for (const id of ids) sizes[id]!++;
  const weights = new Float64Array(y.length);
  for (const rows of cells) {
    const ratio = (wanted[y[rows[0]!]!]! * sizes[ids[rows[0]!]!]!) / rows.length;
    for (const row of rows) weights[row] = Math.min(WEIGHTS.cap, ratio);
  }
  // The cap, and a class that some domain lacks, must not alter the shares of all the domains together.
  const masses = new Float64Array(classes);
  y.forEach((label, row) => (masses[label]! += weights[row]!));
  const message = "The estimate of the target's class shares had not settled. Compare it with --method label-shift.";
  return {
    shares,
    weights: importanceWeights(weights.map((weight, row) => (weight * wanted[y[row]!]!) / masses[y[row]!]!)).weights,
    warnings: converged ? [] : [{ code: "NOT_CONVERGED", message }],
  };
}

const SHARES_LISTED = 10;

function describeShares(shares: Float64Array, classes: readonly string[]): string {
  const listed = upTo(shares.length)
    .sort((first, second) => shares[second]! - shares[first]!)
    .slice(0, SHARES_LISTED)
    .map((at) => `"${classes[at]}" ${percent(shares[at]!)}`);
  return `Each source domain is weighted to the target's estimated class shares: ${listed.join(", ")}${shares.length > SHARES_LISTED ? ", …" : ""}.`;
}

export const jointShareTransport: Method = {
  needs: ["target", "domain"],
  task: "classification",
  check: checkTarget,
  adapt({ encoded, setup, tables, budget }) {
    const { shares, weights, warnings } = jointShares(encoded.data, setup, deriveKey(budget.trialKey, "jcpot"));
    const reasons = [describeShares(shares, tables.labels.classes)];
    return { weights, undoes: "class shares by domain", reasons, warnings };
  },
};
