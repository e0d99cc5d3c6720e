import { type Tensor, tf, valueAndGradients } from "@shiftwise/backend";
import type { AnyMatrix, Matrix } from "@shiftwise/core";
import type { Architecture } from "../architecture.js";
import type { Draws } from "../likelihoods/likelihood.js";
import type { DrawnNetwork } from "./draws.js";
import { createReader, type RunOptions } from "./readout.js";

type Networks = readonly DrawnNetwork[];
export type Forward = (networks: Networks, x: AnyMatrix) => Promise<Draws>;

const zeros = (rows: number, cols: number): Matrix<Float64Array> => ({
  rows,
  cols,
  data: new Float64Array(rows * cols),
});

/** What each network predicts. */
export function createForward(architecture: Architecture, options: RunOptions): Forward {
  const { likelihood } = architecture;
  const { width } = likelihood;
  const read = createReader(
    architecture,
    (network, { x }, fixed) => {
      const { output } = network.apply(x!);
      const noise = likelihood.noise?.(output, fixed);
      return { logits: likelihood.logits(output), ...(noise && { noise }) };
    },
    options,
  );
  return async (networks, x) => {
    const means = networks.map(() => zeros(x.rows, width));
    const sds = likelihood.noise ? networks.map(() => zeros(x.rows, width)) : [];
    await read(networks, { x }, ({ logits, noise }, { network, start }) => {
      const { mean, sd } = likelihood.decode(logits!, noise);
      means[network]!.data.set(mean.data, start * width);
      if (sd) sds[network]!.data.set(sd.data, start * width);
    });
    return { means, sds };
  };
}

/** The networks' mean `features`. With no rows it has no columns. */
export function createFeatures(
  architecture: Architecture,
  options: RunOptions,
): (networks: Networks, x: AnyMatrix) => Promise<Matrix<Float64Array>> {
  const read = createReader(architecture, (network, { x }) => ({ features: network.apply(x!).features }), options);
  return async (networks, x) => {
    let mean: Matrix<Float64Array> | undefined;
    await read(networks, { x }, ({ features }, { start }) => {
      const { cols, data } = features!;
      mean ??= zeros(x.rows, cols);
      for (let at = 0; at < data.length; at++) mean.data[start * cols + at]! += data[at]! / networks.length;
    });
    return mean ?? zeros(0, 0);
  };
}

/**
 * The gradient in `x` of −log mean exp(−loss) over the networks. It is the mean of their own gradients, each weighted
 * by the likelihood that its network gives the label. `y` is encoded.
 */
export function createLossGradient(
  architecture: Architecture,
  options: RunOptions,
): (networks: Networks, x: AnyMatrix, y: Matrix) => Promise<Matrix<Float64Array>> {
  const read = createReader(
    architecture,
    (network, { x, y }, fixed) => {
      const loss = (at: Tensor): Tensor =>
        architecture.likelihood.negLogLikelihood(network.apply(at).output, y!, fixed);
      // Rows do not interact, so the gradient of the sum holds each row's own.
      const { gradients } = valueAndGradients(({ at }) => tf.sum(loss(at!)), { at: x! });
      return { loss: loss(x!), gradient: gradients.at! };
    },
    options,
  );
  return async (networks, x, y) => {
    const { cols } = x;
    const mean = zeros(x.rows, cols);
    // Each row's likelihoods so far, summed, and kept as a log since they can all underflow.
    const logTotals = new Float64Array(x.rows).fill(-Infinity);
    await read(networks, { x, y }, ({ loss, gradient }, { start }) => {
      for (let row = 0; row < loss!.rows; row++) {
        const [earlier, own] = [logTotals[start + row]!, -loss!.data[row]!];
        const logTotal = Math.max(earlier, own) + Math.log1p(Math.exp(-Math.abs(earlier - own)));
        const [kept, share] = [Math.exp(earlier - logTotal), Math.exp(own - logTotal)];
        logTotals[start + row] = logTotal;
        for (let from = row * cols, to = (start + row) * cols; from < (row + 1) * cols; from++, to++)
          mean.data[to] = kept * mean.data[to]! + share * gradient!.data[from]!;
      }
    });
    return mean;
  };
}
