import { CHAIN_ACTIVATIONS, type Step } from "../networks/chain/steps.js";
import { type PlacedLayer, unsupported } from "./topology.js";

/** What is read of the layers' configurations. */
interface Config {
  readonly activation: string;
  readonly useBias: boolean;
  readonly kernelSize: readonly number[];
  readonly poolSize: readonly number[];
  readonly strides: readonly number[];
  readonly dilationRate: readonly number[];
  readonly padding: string | Extract<Step, { op: "pad" }>["margins"];
  readonly rate: number;
  readonly alpha: number;
  readonly [setting: string]: unknown;
}

/** A step, or the softmax that may end a classifier, which becomes its likelihood. */
export type ReadStep = Step | { readonly op: "softmax" };
type Reader = (config: Config, placed: PlacedLayer, frozen: boolean) => ReadStep[];

function activation(name: string, { layer }: PlacedLayer): ReadStep[] {
  if (name === "linear") return [];
  if (name === "softmax" || name === "logSoftmax") return [{ op: "softmax" }];
  if (Object.hasOwn(CHAIN_ACTIVATIONS, name)) return [{ op: "activation", name } as Step];
  throw unsupported(layer, `has the activation "${name}". Choose from ${Object.keys(CHAIN_ACTIVATIONS).join(", ")}.`);
}

/** A square window, and the zeros that the layer's `padding` puts around the image: the odd one goes after it. */
function windowOf(
  sides: readonly number[],
  { strides, padding }: Config,
  { layer, input, output }: PlacedLayer,
): { size: number; stride: number; padded: Step[] } {
  const [size, stride] = [sides[0]!, strides[0]!];
  if (sides[1] !== size || strides[1] !== stride)
    throw unsupported(layer, "has a window or strides that are not square. Give both sides the same.");
  const [down, across] = [0, 1].map((axis): [number, number] => {
    const missing = padding === "same" ? Math.max(0, (output[axis]! - 1) * stride + size - input[axis]!) : 0;
    return [Math.floor(missing / 2), Math.ceil(missing / 2)];
  });
  return { size, stride, padded: down![1] + across![1] > 0 ? [{ op: "pad", margins: [down!, across!] }] : [] };
}

const pooling =
  (pool: "max" | "average"): Reader =>
  (config, placed) => {
    const { padded, ...window } = windowOf(config.poolSize, config, placed);
    if (padded.length > 0) throw unsupported(placed.layer, 'pools past the edge of the image. Use padding: "valid".');
    return [{ op: "pool", pool, ...window }];
  };

const reshape: Reader = (_, { output }) => [{ op: "reshape", shape: output }];

/** By class name. */
const READERS: Readonly<Record<string, Reader>> = {
  Dense: (config, placed, frozen) => [
    { op: "dense", units: placed.output.at(-1)!, bias: config.useBias, frozen },
    ...activation(config.activation, placed),
  ],
  Conv2D(config, placed, frozen) {
    if (config.dilationRate.some((rate) => rate !== 1))
      throw unsupported(placed.layer, "has a dilationRate. Leave it at 1.");
    const { padded, ...window } = windowOf(config.kernelSize, config, placed);
    const conv: Step = { op: "conv", units: placed.output.at(-1)!, bias: config.useBias, frozen, ...window };
    return [...padded, conv, ...activation(config.activation, placed)];
  },
  ZeroPadding2D: ({ padding }) => [{ op: "pad", margins: padding as Exclude<Config["padding"], string> }],
  MaxPooling2D: pooling("max"),
  AveragePooling2D: pooling("average"),
  GlobalMaxPooling2D: () => [{ op: "globalPool", pool: "max" }],
  GlobalAveragePooling2D: () => [{ op: "globalPool", pool: "average" }],
  Flatten: reshape,
  Reshape: reshape,
  Dropout: ({ rate }) => [{ op: "dropout", rate }],
  Activation: (config, placed) => activation(config.activation, placed),
  ReLU: (_, placed) => activation("relu", placed),
  ELU: (_, placed) => activation("elu", placed),
  LeakyReLU: ({ alpha }) => [{ op: "leakyRelu", slope: alpha }],
  Softmax: () => [{ op: "softmax" }],
};

/** Settings that would change what a layer computes or may learn, and have no counterpart here. */
const UNREAD = ["kernelConstraint", "biasConstraint", "noiseShape", "maxValue"];

export function readLayer(placed: PlacedLayer, frozen: boolean): ReadStep[] {
  const { layer } = placed;
  if (!Object.hasOwn(READERS, layer.getClassName()))
    throw unsupported(layer, `is not supported. Build the model from ${Object.keys(READERS).join(", ")}.`);
  const config = layer.getConfig() as unknown as Config;
  const unread = UNREAD.find((setting) => config[setting] !== undefined && config[setting] !== null);
  if (unread) throw unsupported(layer, `has a ${unread}, which is not supported. Leave it out.`);
  if (config.dataFormat === "channelsFirst") throw unsupported(layer, 'has its channels first. Use "channelsLast".');
  return READERS[layer.getClassName()]!(config, placed, frozen);
}
