// A learned scale for each input (Holzmüller et al., 2024), so that one number can turn a column up or switch it off.
import type { HostTensor } from "@shiftwise/core";
import { createModel, mapValues, type Model, type Network, weightCount } from "@shiftwise/nn";

/** Of the prior around 1. */
const SPREAD = 0.5;

/** For a dense network. The scales come just before `kernel0` in the flat weights. */
export function withScales({ denseInput, ...inner }: Network): Network {
  return {
    ...inner,
    spec: { ...inner.spec!, scaled: true },
    parameters: (sizes) => [
      { name: "scales", shape: [sizes.inputs], scale: SPREAD, centre: 1 },
      ...inner.parameters(sizes),
    ],
    // Scaling the kernel, and not the rows, spares the backward pass a matrix product.
    apply: (params, x, options) =>
      inner.apply({ ...params, kernel0: params.kernel0!.mul(params.scales!.expandDims(1)) }, x, options),
  };
}

/**
 * The same model as the `plain` network, with each mean scale multiplied into its row of the kernel. A fit that went on from
 * the scales themselves would take the short way to undo a wrong effect, and switch the column off.
 */
export function foldScales(model: Model, plain: Network): Model {
  const { layout } = model.architecture;
  const place = layout.findIndex(({ name }) => name === "scales");
  const [size, start] = [weightCount(layout), weightCount(layout.slice(0, place))];
  const [inputs, cols] = layout[place + 1]!.shape as [number, number];
  const members = model.members.map(({ posterior, ...rest }) => {
    const scales = posterior.loc!.data.subarray(start, start + inputs);
    function fold({ shape, data }: HostTensor, name: string): HostTensor {
      if (shape.at(-1) !== size) return { shape, data };
      const folded = new Float32Array((data.length / size) * (size - inputs)).map((_, at) => {
        const [row, own] = [Math.floor(at / (size - inputs)), at % (size - inputs)];
        const factor = own < start ? 1 : (scales[Math.floor((own - start) / cols)] ?? 1);
        return data[row * size + own + (own < start ? 0 : inputs)]! * (name === "scale" ? Math.abs(factor) : factor);
      });
      return { shape: shape.with(-1, size - inputs), data: folded };
    }
    return { ...rest, posterior: mapValues(posterior, fold) };
  });
  return createModel({
    ...model,
    members,
    architecture: { ...model.architecture, network: plain, layout: layout.toSpliced(place, 1) },
  });
}
