import { InputError, type Matrix, rowOf } from "@shiftwise/core";
import {
  type BoundLikelihood,
  type Evaluated,
  type FinishContext,
  type Gaussian,
  weightCount,
  type WeightLayout,
} from "@shiftwise/nn";
import { precisionOf } from "../gaussian/precision.js";

/** The kernel and bias that end the flat weights: together a `[fanIn, outputs]` matrix, whose last row is the bias. */
export interface LastLayer {
  readonly kernel: string;
  readonly start: number;
  readonly fanIn: number;
  readonly outputs: number;
}

/** The weights of some outputs, which get one joint covariance. */
export interface Block {
  readonly outputs: readonly number[];
  /** Where each lies in the flat weights, output by output. */
  readonly positions: readonly number[];
}

/** A covariance takes the square of this in memory, and the cube in time. */
const MAX_BLOCK = 1100;

function noLastLayer(): InputError {
  return new InputError(
    "BAD_NETWORK",
    'laplace needs a network that ends in features · kernel + bias, with both in the group "bayesian". ' +
      "End it so, or use another posterior.",
  );
}

export function findLastLayer(layout: WeightLayout): LastLayer {
  const [kernel, bias] = layout.slice(-2);
  if (kernel?.shape.length !== 2 || bias?.shape.length !== 1 || kernel.shape[1] !== bias.shape[0]) throw noLastLayer();
  const [width, outputs] = kernel.shape as [number, number];
  if (width >= MAX_BLOCK)
    throw new InputError(
      "BAD_NETWORK",
      `laplace cannot hold a covariance for the ${width} inputs of "${kernel.name}". ` +
        `End the network with a hidden layer of under ${MAX_BLOCK} units.`,
    );
  return { kernel: kernel.name, start: weightCount(layout.slice(0, -2)), fanIn: width + 1, outputs };
}

/** One block for all outputs if they are `coupled` and fit in one, and otherwise a block for each. */
export function blocksOf({ start, fanIn, outputs }: LastLayer, coupled: boolean): Block[] {
  const all = Array.from({ length: outputs }, (_, output) => output);
  return (coupled && fanIn * outputs <= MAX_BLOCK ? [all] : all.map((output) => [output])).map((group) => ({
    outputs: group,
    positions: group.flatMap((output) => Array.from({ length: fanIn }, (_, unit) => start + unit * outputs + output)),
  }));
}

/** The prior's precision over a block, with all other weights held where they are. */
export function priorPrecisions(prior: Gaussian, blocks: readonly Block[]): Matrix<Float64Array>[] {
  const { correction } = precisionOf(prior);
  const directions = Array.from({ length: correction?.rows ?? 0 }, (_, row) => rowOf(correction!, row));
  return blocks.map(({ positions }) => {
    const size = positions.length;
    const data = new Float64Array(size * size).map((_, at) => {
      const [first, second] = [positions[Math.floor(at / size)]!, positions[at % size]!];
      const whitened = directions.reduce((sum, row) => sum - row[first]! * row[second]!, Number(first === second));
      return whitened / (prior.scale[first]! * prior.scale[second]!);
    });
    return { rows: size, cols: size, data };
  });
}

/**
 * The Hessian of the summed negative log-likelihood over each block: Σ rows (Hessian in the outputs) ⊗ φφᵀ, where φ is
 * the layer's input. Its condition can pass float32's range, so it is summed on the host in float64.
 */
export async function likelihoodHessians(
  mode: Float32Array,
  layer: LastLayer,
  blocks: readonly Block[],
  { architecture, evaluate }: FinishContext,
): Promise<Matrix<Float64Array>[]> {
  const { fanIn } = layer;
  const sums = blocks.map(({ positions: { length } }) => new Float64Array(length * length));
  const inputs = new Float64Array(fanIn).fill(1);
  // With the layer at zero, only what bypasses it is left.
  let bypass: Evaluated | undefined;
  for await (bypass of evaluate(mode.slice().fill(0, layer.start))) break;
  for await (const rows of evaluate(mode)) {
    const features = architecture.network.denseInput?.kernel === layer.kernel ? rows.x : rows.features;
    if (features.cols !== fanIn - 1 || rows.output.cols !== layer.outputs) throw noLastLayer();
    for (let row = 0; row < features.rows; row++) {
      inputs.set(rowOf(features, row));
      if (bypass) {
        const passed = rowOf(bypass.output, 0);
        checkLinear(
          inputs,
          mode.subarray(layer.start),
          Array.from(rowOf(rows.output, 0), (all, at) => all - passed[at]!),
        );
        bypass = undefined;
      }
      const curvature = outputCurvature(rows, row, architecture.likelihood);
      blocks.forEach(({ outputs }, at) => addRow(sums[at]!, inputs, outputs, curvature));
    }
  }
  return sums.map((data, at) => {
    const size = blocks[at]!.positions.length;
    for (let row = 0; row < size; row++)
      for (let col = 0; col < row; col++) data[col * size + row] = data[row * size + col]!;
    return { rows: size, cols: size, data };
  });
}

function checkLinear(inputs: Float64Array, weights: Float32Array, output: ArrayLike<number>): void {
  for (let at = 0; at < output.length; at++) {
    const products = inputs.map((input, unit) => input * weights[unit * output.length + at]!);
    const gap = products.reduce((rest, product) => rest - product, output[at]!);
    if (Math.abs(gap) > 1e-3 * products.reduce((sum, product) => sum + Math.abs(product), 1)) throw noLastLayer();
  }
}

type Curvature = (first: number, second: number) => number;

/** One weighted row's Hessian in the outputs: 1 / variance for a mean, and diag(p) − ppᵀ for logits. */
function outputCurvature({ output, noise, weights }: Evaluated, row: number, likelihood: BoundLikelihood): Curvature {
  const weight = weights?.data[row] ?? 1;
  if (noise) return (first, second) => (first === second ? weight / rowOf(noise, row)[first]! ** 2 : 0);
  const shares = likelihood.decode({ ...output, rows: 1, data: rowOf(output, row) }).mean.data;
  return (first, second) => weight * shares[first]! * (Number(first === second) - shares[second]!);
}

/** Fills the lower triangle only. */
function addRow(sum: Float64Array, inputs: Float64Array, outputs: readonly number[], curvature: Curvature): void {
  const fanIn = inputs.length;
  const size = fanIn * outputs.length;
  for (let first = 0; first < outputs.length; first++) {
    for (let second = 0; second <= first; second++) {
      const shared = curvature(outputs[first]!, outputs[second]!);
      for (let unit = 0; unit < fanIn; unit++) {
        const factor = shared * inputs[unit]!;
        if (factor === 0) continue;
        const start = (first * fanIn + unit) * size + second * fanIn;
        const end = first === second ? unit + 1 : fanIn;
        for (let other = 0; other < end; other++) sum[start + other]! += factor * inputs[other]!;
      }
    }
  }
}
