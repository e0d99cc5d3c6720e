import { subkey, type Tensor, type TensorKey, type Tensors, tf } from "@shiftwise/backend";
import { sizeOf } from "@shiftwise/core";
import {
  type Network,
  type Outputs,
  type Parameter,
  type Posterior,
  weightCount,
  type WeightLayout,
} from "@shiftwise/nn";

// The loop draws one network per step, and comparing distributions takes several. So the loop is given one wide network
// that is several draws side by side: its rows come in equal blocks, and each block goes through its own draw.

const DRAWS = "draws";

/** A network, and those of its parameters that a draw gives values to. */
export interface Drawable {
  readonly network: Network;
  readonly layout: WeightLayout;
}

/** `x` is `[draws × rows, inputs]`, and each of `draws` a flat weight vector. */
export function applySideBySide(
  { network, layout }: Drawable,
  { draws, fixed }: { readonly draws: readonly Tensor[]; readonly fixed: Tensors },
  x: Tensor,
  key: TensorKey,
): Outputs {
  const sizes = layout.map(({ shape }) => sizeOf(shape));
  const results = tf.split(x, draws.length).map((block, at) => {
    const drawn = tf.split(draws[at]!, sizes).map((values, place) => {
      const { name, shape } = layout[place]!;
      return [name, values.reshape([...shape])] as const;
    });
    return network.apply({ ...fixed, ...Object.fromEntries(drawn) }, block, { key: subkey(key, at), training: false });
  });
  return {
    output: tf.concat(results.map(({ output }) => output)),
    features: tf.concat(results.map(({ features }) => features)),
  };
}

/** `count` draws of a network as one, whose only Bayesian parameter is all their weights. */
export function wideNetwork(drawable: Drawable, parameters: readonly Parameter[], count: number): Network {
  const size = count * weightCount(drawable.layout);
  const shared = parameters.filter((parameter) => !drawable.layout.includes(parameter));
  return {
    parameters: () => [{ name: DRAWS, shape: [size], scale: 1 }, ...shared],
    init: (_, key) => ({ ...drawable.network.init(parameters, key), [DRAWS]: new Float32Array(size) }),
    apply: ({ [DRAWS]: weights, ...fixed }, x, { key }) =>
      applySideBySide(drawable, { draws: tf.split(weights!, count), fixed }, x, key),
  };
}

/** Fills a wide network with independent draws of one guide. The guide's penalty is multiplied by `penaltyWeight`. */
export function wideGuide(guide: Posterior, layout: WeightLayout, count: number, penaltyWeight: number): Posterior {
  return {
    ...guide,
    bind(setup) {
      const single = guide.bind({ ...setup, layout });
      return {
        ...single,
        init: (weights, key) => single.init(weights.slice(0, weightCount(layout)), key),
        sample: (params, key) => ({
          weights: tf.concat(Array.from({ length: count }, (_, at) => single.sample(params, subkey(key, at)).weights)),
        }),
        // The loop divides by the number of rows, which should play no part here.
        penalty: (params, draw) => single.penalty(params, draw).mul(penaltyWeight * setup.rows),
      };
    },
  };
}
