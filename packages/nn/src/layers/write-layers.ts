import { tf } from "@shiftwise/backend";
import type { Spec } from "@shiftwise/core";
import type { ConvolutionBlock } from "../networks/blocks.js";
import type { ChainSpec } from "../networks/chain/chain.js";
import { isWeighted, namesOf, type Step } from "../networks/chain/steps.js";
import type { ConvnetOptions } from "../networks/convnet.js";
import { VARIANCE_FLOOR } from "../networks/image-layers.js";
import type { MlpOptions } from "../networks/mlp.js";

type Symbolic = tf.SymbolicTensor;
/** One value for each of a network's parameters, by name. */
export type Values = Readonly<Record<string, Float32Array>>;

/** The flat rows `x`, through the layers that compute a network's `output`. */
type Writer = (x: Symbolic, values: Values) => Symbolic;

/** Applies a layer, and fills its weights in their order. */
export function through(x: Symbolic | Symbolic[], layer: tf.layers.Layer, ...weights: ArrayLike<number>[]): Symbolic {
  const output = layer.apply(x) as Symbolic;
  layer.setWeights(layer.weights.map(({ shape }, at) => tf.tensor(Float32Array.from(weights[at]!), shape as number[])));
  return output;
}

/** The weights are replaced at once, so no time goes to random ones. */
const UNFILLED = { kernelInitializer: "zeros" } as const;

export function dense(x: Symbolic, kernel: ArrayLike<number>, bias?: ArrayLike<number>): Symbolic {
  const layer = tf.layers.dense({ units: kernel.length / x.shape.at(-1)!, useBias: !!bias, ...UNFILLED });
  return through(x, layer, kernel, bias!);
}

function layerOf(step: Step): tf.layers.Layer {
  switch (step.op) {
    case "dense":
      return tf.layers.dense({ units: step.units, useBias: step.bias, trainable: !step.frozen, ...UNFILLED });
    case "conv": {
      const window = { kernelSize: step.size, strides: step.stride };
      return tf.layers.conv2d({
        filters: step.units,
        useBias: step.bias,
        trainable: !step.frozen,
        ...window,
        ...UNFILLED,
      });
    }
    case "pool":
      return tf.layers[`${step.pool}Pooling2d`]({ poolSize: step.size, strides: step.stride });
    case "globalPool":
      return step.pool === "max" ? tf.layers.globalMaxPooling2d({}) : tf.layers.globalAveragePooling2d({});
    case "pad":
      return tf.layers.zeroPadding2d({ padding: step.margins as [[number, number], [number, number]] });
    case "reshape":
      return tf.layers.reshape({ targetShape: [...step.shape] });
    case "activation":
      return tf.layers.activation({ activation: step.name });
    case "leakyRelu":
      return tf.layers.leakyReLU({ alpha: step.slope });
    case "dropout":
      return tf.layers.dropout({ rate: step.rate });
  }
}

const reshaped = (x: Symbolic, shape: readonly number[]): Symbolic => through(x, layerOf({ op: "reshape", shape }));

function writeChain({ input, steps }: ChainSpec): Writer {
  return (x, values) => {
    let index = 0;
    return steps.reduce(
      (given, step) => {
        const names = isWeighted(step) ? Object.values(namesOf(index++)) : [];
        return through(given, layerOf(step), ...names.map((name) => values[name]!));
      },
      input.length > 1 ? reshaped(x, input) : x,
    );
  };
}

type DenseSpec = Required<Pick<ConvnetOptions, "hidden" | "activation">>;

function writeDense({ hidden, activation }: DenseSpec): Writer {
  const layer = (x: Symbolic, values: Values, at: number): Symbolic =>
    dense(x, values[namesOf(at).kernel]!, values[namesOf(at).bias]);
  return (x, values) =>
    hidden.reduce(
      (sums, _, at) => layer(through(sums, tf.layers.activation({ activation })), values, at + 1),
      layer(x, values, 0),
    );
}

function writeMlp(spec: DenseSpec & MlpOptions): Writer {
  const { hidden, skip } = spec;
  if (!skip || hidden.length === 0) return writeDense(spec);
  return (x, values) => {
    // The linear path's weights are the last columns of kernel0.
    const both = values.kernel0!;
    const isHidden = (at: number): boolean => at % (both.length / x.shape[1]!) < hidden[0]!;
    const deep = writeDense(spec)(x, { ...values, kernel0: both.filter((_, at) => isHidden(at)) });
    const path = both.filter((_, at) => !isHidden(at)).map((weight) => weight * skip);
    return through([deep, dense(x, path)], tf.layers.add());
  };
}

/** `tf.layers` has no group normalisation. Layer normalisation over each group's values is the same. */
function normalised(images: Symbolic, groups: number, gain: Float32Array, offset: Float32Array): Symbolic {
  const [height, width, channels] = images.shape.slice(1) as [number, number, number];
  const grouped = reshaped(images, [height * width, groups, channels / groups]);
  const plain = tf.layers.layerNormalization({ axis: [1, 3], epsilon: VARIANCE_FLOOR, center: false, scale: false });
  const byChannel = tf.layers.depthwiseConv2d({ kernelSize: 1, depthwiseInitializer: "zeros" });
  return through(reshaped(through(grouped, plain), [height, width, channels]), byChannel, gain, offset);
}

function writeConvnet(spec: DenseSpec & ConvnetOptions): Writer {
  const { height, width, channels = 1 } = spec.image;
  function writeBlock(images: Symbolic, block: ConvolutionBlock, at: number, values: Values): Symbolic {
    const { filters: units, size, stride, padding, groups, pool, poolSize } = block as Required<ConvolutionBlock>;
    const [filters, offset, gain] = ["filters", "offset", "gain"].map((name) => values[name + at]!);
    const padded = padding > 0 ? through(images, tf.layers.zeroPadding2d({ padding })) : images;
    const conv = layerOf({ op: "conv", units, size, stride, bias: groups === 0, frozen: false });
    const filtered = through(padded, conv, filters!, offset!);
    const scaled = groups > 0 ? normalised(filtered, groups, gain!, offset!) : filtered;
    const active = through(scaled, tf.layers.activation({ activation: spec.activation }));
    return pool === "none" ? active : through(active, layerOf({ op: "pool", pool, size: poolSize, stride: poolSize }));
  }
  return (x, values) => {
    const images = reshaped(x, [height, width, channels]);
    const maps = spec.blocks.reduce((given, block, at) => writeBlock(given, block, at, values), images);
    return writeDense(spec)(through(maps, tf.layers.flatten()), values);
  };
}

const WRITERS = { mlp: writeMlp, convnet: writeConvnet, chain: writeChain };

/** Undefined for a network that `tf.layers` cannot express. */
export function writerOf(spec: Spec): Writer | undefined {
  return Object.hasOwn(WRITERS, spec.kind) ? WRITERS[spec.kind as keyof typeof WRITERS](spec as never) : undefined;
}
