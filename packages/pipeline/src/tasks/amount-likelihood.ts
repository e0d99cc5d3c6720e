// A family of amounts, as a likelihood that a network trains by.
import type { Tensor } from "@shiftwise/backend";
import type { Matrix } from "@shiftwise/core";
import { columnOf } from "@shiftwise/core/statistics";
import { distributionFor, familyNamed, type Link, linkedMean } from "@shiftwise/model/parts";
import { type BoundLikelihood, gaussian, type GaussianOptions, type Likelihood } from "@shiftwise/nn";
import type { FamilyChoice } from "./task.js";

/** Whether the network's noise means what the family takes it to. If not, only held-out rows can set it. */
export const learnsOwnNoise = ({ family, link }: FamilyChoice): boolean =>
  link !== undefined || !familyNamed(family.name).shape?.support;

/** A hurdle's chance of zero is its noise, and so is a second output of every learner. */
export const hasSecondOutput = ({ family, link }: FamilyChoice): boolean =>
  link !== undefined && familyNamed(family.name).shape?.chanceOfZero !== undefined;

const firstColumn = (labels: Matrix): Matrix => ({ rows: labels.rows, cols: 1, data: columnOf(labels, 0) });
const columnAt = (labels: Tensor, at: number): Tensor => labels.slice([0, at], [-1, 1]);

/** Its labels may have a second column, the exposure. */
export function amountLikelihood(choice: FamilyChoice, options: GaussianOptions): Likelihood {
  const { family, link, isLeastSquares = !learnsOwnNoise(choice) } = choice;
  const { shape: own, settings } = distributionFor(family);
  const shape = isLeastSquares ? familyNamed("normal").shape! : own;
  const scale = family.scale as number;
  const meanOf = (output: Tensor): Tensor => linkedMean(link!, output) as Tensor;

  // Encoded labels are `[n, 1]`, or else `[n, 3]`: the standardised rate, the exposure and the label itself.
  function negLogDensity(labels: Tensor, output: Tensor, noise: Tensor): Tensor {
    const density = (...cells: [Tensor, Tensor, Tensor]): Tensor => shape.negLogDensity(...cells, settings) as Tensor;
    if (labels.shape[1] === 1) return density(labels, output, noise);
    const exposure = columnAt(labels, 1);
    const exposed = noise.mul(
      exposure
        .log()
        .mul(shape.exposurePower ?? 0)
        .exp(),
    );
    if (!link) return density(columnAt(labels, 0), output, exposed.div(exposure));
    return density(columnAt(labels, 2), meanOf(output).mul(scale).mul(exposure), exposed);
  }

  const fixed: GaussianOptions | undefined = link && {
    // With no centre, small means keep their digits in float32.
    ...{ centre: [0], scale: [scale], beta: 0 },
    ...(hasSecondOutput(choice) && { noise: "by-row" }),
  };
  function bind(given?: Matrix): BoundLikelihood {
    const base = gaussian({ ...options, ...fixed, negLogDensity }).bind(given && firstColumn(given));
    const bound: BoundLikelihood = {
      ...base,
      ...(link &&
        withLink(base, link, (mean, noise) => (shape.sd(mean.mul(scale), noise, settings) as Tensor).div(scale))),
      bind: () => bound,
      encode(labels, name) {
        if (labels.cols === 1 && !link) return base.encode(labels, name);
        const totals = columnOf(labels, 0);
        const exposure = labels.cols > 1 ? columnOf(labels, 1) : totals.map(() => 1);
        const rates = { rows: labels.rows, cols: 1, data: totals.map((total, row) => total / exposure[row]!) };
        const columns = [base.encode(rates, name).data, exposure, totals];
        const data = new Float32Array(3 * labels.rows).map((_, at) => columns[at % 3]![Math.floor(at / 3)]!);
        return { rows: labels.rows, cols: 3, data };
      },
      score: (draws, labels) => base.score(draws, firstColumn(labels)),
    };
    return bound;
  }
  return { bind };
}

/** Rules and terms then see the mean and its standard deviation, as under any other family. */
function withLink(
  base: BoundLikelihood,
  link: Link,
  sdOf: (mean: Tensor, noise: Tensor) => Tensor,
): Partial<BoundLikelihood> {
  const logits = (output: Tensor): Tensor => linkedMean(link, base.logits(output)) as Tensor;
  const noise: BoundLikelihood["noise"] = (output, params) => sdOf(logits(output), base.noise!(output, params));
  return {
    spec: { ...base.spec!, link },
    // A label far above a small mean has a very large gradient.
    hasSpikes: true,
    ...{ logits, noise },
    outputNoise: (output, params) => noise(output, params).div(logits(output).mul(link.scale)),
  };
}
