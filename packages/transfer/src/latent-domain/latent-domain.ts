import { type Tensor, type Tensors, tf } from "@shiftwise/backend";
import { kernelAndBias, type Term } from "@shiftwise/nn";
import { checkKlWeight, klCost, latentNetwork, type Predictor } from "./latent-network.js";
import { hiddenUnits, stackParameters } from "./layers.js";
import { checkWidths, type LatentMethod, type LatentOptions, settingsOf } from "./options.js";

export interface LatentDomainOptions extends LatentOptions {
  /** The widths of the layers of h(x). @default [50, 50] */
  readonly hidden?: readonly number[];
}

/** The width of g's hidden layer. */
const BASIS = 8;

/**
 * Latent domain vectors (Kumagai and Iwata, 2018), for classification or regression: each output is h(x) · g(z), where
 * z is inferred from the unlabelled rows of x's domain. Fit it on a source with `domains`, then use `condition`.
 */
export function latentDomain(options: LatentDomainOptions = {}): LatentMethod {
  const settings = settingsOf(options);
  const hidden = checkWidths("hidden", options.hidden ?? [50, 50]);
  const network = latentNetwork({ kind: "latentDomain", hidden, ...settings }, bilinear(hidden, settings.dimensions));
  const kl: Term = {
    name: "domain KL",
    weight: checkKlWeight(options.klWeight),
    loss: ({ batch, outputs, progress }) =>
      tf.addN(
        (["source", "labelledTarget"] as const).flatMap((name) =>
          batch[name] ? [klCost(outputs(name), batch[name], progress)] : [],
        ),
      ),
  };
  return { network, terms: [kl] };
}

/**
 * g's last layer is linear, so h(x) · g(z) is one dense layer on the products of h's units with g's hidden units.
 * Written so, the network ends in `features · kernel + bias`, as `laplace` needs.
 */
function bilinear(hidden: readonly number[], dimensions: number): Predictor {
  const depth = hidden.length;
  const width = hidden.at(-1)!;
  const last = { kernel: `kernel${depth}`, bias: `bias${depth}` };
  const head = (params: Tensors, features: Tensor): Tensor =>
    features.matMul(params[last.kernel]!).add(params[last.bias]!);
  return {
    parameters({ inputs, outputs }) {
      const [kernel, bias] = kernelAndBias(last, [2 * width, outputs]);
      return [
        ...stackParameters("", [inputs, ...hidden]),
        ...kernelAndBias({ kernel: "basis/kernel", bias: "basis/bias" }, [dimensions, BASIS], "tanh"),
        { ...kernel!, shape: [width * (BASIS + 1) + BASIS, outputs] },
        bias!,
      ];
    },
    head,
    fromProduct(params, product, z, options) {
      const h = hiddenUnits(params, product, { prefix: "", depth }, options);
      // Bounded, so that a domain far from all the sources cannot blow the outputs up.
      const basis = z.matMul(params["basis/kernel"]!).add(params["basis/bias"]!).tanh();
      const products = basis.div(Math.sqrt(BASIS)).expandDims(2).mul(h.expandDims(1));
      const offsets = basis.add(tf.zeros([h.shape[0], BASIS]));
      const features = tf.concat([h, products.reshape([-1, BASIS * width]), offsets], 1);
      return { features, output: head(params, features) };
    },
  };
}
