import { type Dense, dense } from "../dense/steps.js";
import { damaged, numberIn } from "../stored/fields.js";
import { dropUnits, layerParameters, readWidths, stackParameters } from "./layers.js";
import type { DrawSettings, NetworkKind, Values } from "./network.js";
import { setEncoder } from "./set-encoder.js";

/** The width of g's hidden layer. */
const BASIS = 8;

/** Latent domain vectors: each output is h(x) · g(z), where z is inferred from the rows of x's domain. */
export const latentDomain: NetworkKind = (spec, { inputs, outputs }) => {
  const hidden = readWidths("hidden", spec.hidden);
  const width = hidden.at(-1) ?? damaged("its latent-domain network has no hidden layer");
  const dimensions = numberIn("count", "dimensions", spec.dimensions);
  const encoder = setEncoder(spec, inputs, dimensions);

  /** `[BASIS]`: g's hidden units for one draw of z. */
  function basisOf(values: Values, { random, domain }: DrawSettings): Float32Array {
    const { mean, scale } = domain ?? { mean: values("domain/mean"), scale: values("domain/scale") };
    const z = random("normal", dimensions, "z").map((normal, at) => mean[at]! + scale[at]! * normal);
    const kernel = values("basis/kernel");
    return values("basis/bias").map((bias, unit) =>
      Math.tanh(z.reduce((sum, value, at) => sum + value * kernel[at * BASIS + unit]!, bias)),
    );
  }

  /**
   * The stored output layer reads h, then h times each unit of the basis, then the basis itself. One z serves all rows
   * of a draw, so that folds into a layer on h alone.
   */
  function headOf(values: Values, basis: Float32Array): Dense {
    const stored = values(`kernel${hidden.length}`);
    const size = width * outputs;
    const kernel = stored.slice(0, size);
    const bias = values(`bias${hidden.length}`).slice();
    basis.forEach((value, unit) => {
      const share = value / Math.sqrt(BASIS);
      for (let at = 0; at < size; at++) kernel[at]! += share * stored[(unit + 1) * size + at]!;
      for (let at = 0; at < outputs; at++) bias[at]! += value * stored[(BASIS + 1) * size + unit * outputs + at]!;
    });
    return dense(kernel, bias);
  }

  return {
    parameters: [
      ...["domain/mean", "domain/scale"].map((name) => ({ name, shape: [1, dimensions] })),
      ...encoder.parameters,
      ...stackParameters([inputs, ...hidden]),
      ...layerParameters("", dimensions, BASIS, "basis/"),
      ...layerParameters(hidden.length, width * (BASIS + 1) + BASIS, outputs),
    ],
    features: width,
    hasHead: false,
    inferDomain: encoder.infer,
    bind(values) {
      const layers = hidden.map((_, at) => dense(values(`kernel${at}`), values(`bias${at}`), true));
      return (settings) => ({
        steps: [
          ...layers.flatMap((layer, at) => [
            layer,
            ...dropUnits(layer.outputs, settings, "stack", "", "dropout", at + 1),
          ]),
          headOf(values, basisOf(values, settings)),
        ],
      });
    },
  };
};
