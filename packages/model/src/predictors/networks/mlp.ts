import { type Dense, dense } from "../dense/steps.js";
import { lookUp, numberIn } from "../stored/fields.js";
import { ACTIVATIONS } from "./activations.js";
import { dropUnits, elementwise, readWidths, stackParameters } from "./layers.js";
import type { NetworkKind } from "./network.js";

/** Dense layers. With `skip`, further columns of `kernel0` are a linear path from the inputs to the outputs. */
export const mlp: NetworkKind = (spec, { inputs, outputs }) => {
  const hidden = readWidths("hidden", spec.hidden);
  const activation = lookUp(ACTIVATIONS, "activation", spec.activation ?? "relu");
  const gain = numberIn("nonNegative", "skip", spec.skip ?? 0);
  const hasSkip = gain > 0 && hidden.length > 0;
  const firstColumns = (hidden[0] ?? outputs) + (hasSkip ? outputs : 0);
  const activations = hidden.map((width) => (activation ? [elementwise(width, activation)] : []));

  function skipOf(kernel: Float32Array): Dense {
    const path = new Float32Array(inputs * outputs);
    for (let at = 0; at < path.length; at++)
      path[at] = gain * kernel[Math.floor(at / outputs) * firstColumns + hidden[0]! + (at % outputs)]!;
    return dense(path, new Float32Array(outputs));
  }

  return {
    parameters: stackParameters([inputs, ...hidden, outputs]).with(0, {
      name: "kernel0",
      shape: [inputs, firstColumns],
    }),
    features: hidden.at(-1) ?? outputs,
    hasHead: hidden.length > 0 && !hasSkip,
    bind(values) {
      const layers = [...hidden, outputs].map((width, at) => {
        const relu = at < hidden.length && !activation;
        return dense(values(`kernel${at}`), values(`bias${at}`), relu, at === 0 ? firstColumns : width);
      });
      const skip = hasSkip ? skipOf(layers[0]!.kernel) : undefined;
      return (settings) => ({
        steps: layers.flatMap((layer, at) =>
          at < hidden.length
            ? [layer, ...activations[at]!, ...dropUnits(layer.outputs, settings, "dropout", at + 1)]
            : [layer],
        ),
        skip,
      });
    },
  };
};
