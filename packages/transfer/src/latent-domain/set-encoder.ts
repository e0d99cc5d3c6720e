import { type Tensor, type Tensors, tf } from "@shiftwise/backend";
import { InputError } from "@shiftwise/core";
import type { Parameter } from "@shiftwise/nn";
import type { Settings } from "./options.js";

/** A diagonal normal over z for each of some domains: two `[domains, dimensions]` tensors. */
export interface Belief {
  readonly mean: Tensor;
  readonly scale: Tensor;
}

/** q(z | rows) = ρ(mean of η(row)), as in Deep Sets (Zaheer et al., 2017). */
export interface SetEncoder {
  parameters(inputs: number): Parameter[];
  /** η: `[n, inputs]` to `[n, width]`. */
  embed(params: Tensors, x: Tensor): Tensor;
  /** ρ, from `[domains, width]` means of η. */
  infer(params: Tensors, pooled: Tensor): Belief;
  /** Both, for a batch of K × M rows, of which the `[K, M]` mask marks those that count. */
  encode(params: Tensors, x: Tensor, mask: Tensor): Belief;
}

const RHO_WIDTH = 32;
/** A z that starts noisy teaches the predictor to disregard it, so its scale starts near 0.05. It never passes the prior's 1. */
const SCALE_OFFSET = -3;
const SCALE_FLOOR = 1e-4;

/** Its weights are stored at unit scale, like a posterior's coordinates, so that one learning rate suits both. */
function dense(params: Tensors, layer: string, x: Tensor, visible?: Tensor): Tensor {
  const kernel = params[`set/kernel${layer}`]!;
  const scaled = (visible ? kernel.mul(visible) : kernel).mul(Math.sqrt(2 / kernel.shape[0]));
  return x.matMul(scaled).add(params[`set/bias${layer}`]!.mul(0.5));
}

export function setEncoder({ dimensions, encoder, encoderInputs }: Settings): SetEncoder {
  /** `[inputs, 1]`. */
  function visibleAmong(inputs: number): Tensor | undefined {
    if (!encoderInputs) return undefined;
    const visible = new Float32Array(inputs);
    for (const column of encoderInputs) visible[column] = 1;
    return tf.tensor2d(visible, [inputs, 1]);
  }
  const embed: SetEncoder["embed"] = (params, x) =>
    encoder.reduce(
      (units, _, at) => dense(params, `${at}`, units, at === 0 ? visibleAmong(x.shape[1]!) : undefined).relu(),
      x,
    );
  function infer(params: Tensors, pooled: Tensor): Belief {
    const units = dense(params, "Pooled", pooled).relu();
    const scale = dense(params, "Scale", units).mul(0.5).add(SCALE_OFFSET).sigmoid().add(SCALE_FLOOR);
    return { mean: dense(params, "Mean", units), scale };
  }

  return {
    parameters(inputs) {
      const stray = encoderInputs?.find((column) => !Number.isInteger(column) || column < 0 || column >= inputs);
      if (stray !== undefined)
        throw new InputError("BAD_OPTION", `encoderInputs has ${stray}. Give whole numbers from 0 to ${inputs - 1}.`);
      const widths = [inputs, ...encoder];
      const layer = (name: string, fanIn: number, width: number): Parameter[] => [
        { name: `set/kernel${name}`, shape: [fanIn, width], scale: 1, group: "point" },
        { name: `set/bias${name}`, shape: [width], scale: 1, group: "point" },
      ];
      return [
        ...encoder.flatMap((width, at) => layer(`${at}`, widths[at]!, width)),
        ...layer("Pooled", widths.at(-1)!, RHO_WIDTH),
        ...layer("Mean", RHO_WIDTH, dimensions),
        ...layer("Scale", RHO_WIDTH, dimensions),
      ];
    },
    embed,
    infer,
    encode(params, x, mask) {
      const shares = mask.div(mask.sum(1, true).maximum(1)).expandDims(2);
      return infer(
        params,
        embed(params, x)
          .reshape([...mask.shape, -1])
          .mul(shares)
          .sum(1),
      );
    },
  };
}
