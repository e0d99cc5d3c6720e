import { type Dense, dense } from "../dense/steps.js";
import { damaged, numberIn, numbersIn } from "../stored/fields.js";
import type { NetworkKind } from "./network.js";

/**
 * The network of `augment` and `hfa`, which was trained on rows of `width` inputs. A target row becomes `copies` of
 * itself, each followed by the constant √inputs, and then zeros. The `muted` inputs are set to zero. All of that is
 * linear, so it is folded into the layers that read the row.
 */
export const widened: NetworkKind = (spec, { inputs, outputs }, build) => {
  const width = numberIn("count", "width", spec.width);
  const muted = new Set(numbersIn("index", "muted", spec.muted));
  // A row that has the full width already is taken as it is.
  const [copies, block] = width === inputs ? [1, inputs] : [numberIn("count", "copies", spec.copies), inputs + 1];
  if (copies * block > width) damaged("its copies of a row do not fit in its width");
  const inner = build(spec.inner, { inputs: width, outputs });

  function fold(layer: Dense): Dense {
    const kernel = new Float32Array(inputs * layer.outputs);
    const bias = layer.bias.slice();
    for (let wide = 0; wide < copies * block; wide++) {
      if (muted.has(wide)) continue;
      const input = wide % block;
      for (let col = 0; col < layer.outputs; col++) {
        const weight = layer.kernel[wide * layer.stride + col]!;
        if (input < inputs) kernel[input * layer.outputs + col]! += weight;
        else bias[col]! += Math.sqrt(inputs) * weight;
      }
    }
    return dense(kernel, bias, layer.relu);
  }

  return {
    parameters: inner.parameters,
    features: inner.features,
    hasHead: inner.hasHead,
    bind(values) {
      const stackOf = inner.bind(values);
      let folded: { first: Dense; skip?: Dense } | undefined;
      return (settings) => {
        const { steps, skip, finish } = stackOf(settings);
        folded ??= { first: fold(steps[0] as Dense), skip: skip && fold(skip) };
        return { steps: steps.with(0, folded.first), skip: folded.skip, finish };
      };
    },
  };
};
