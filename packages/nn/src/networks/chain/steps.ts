import { patches, type Tensor, type Tensors, tf } from "@shiftwise/backend";
import { checkOption, InputError, sizeOf } from "@shiftwise/core";
import { ACTIVATIONS } from "../activations.js";
import { convolve, POOLS } from "../image-layers.js";
import { dropUnits, kernelAndBias } from "../layers.js";
import type { ApplyOptions, Parameter } from "../network.js";

/** By their names in `tf.layers`. Each has correct higher-order gradients, and compiles. */
export const CHAIN_ACTIVATIONS = {
  ...ACTIVATIONS,
  relu6: (x) => x.relu6(),
  elu: (x) => x.elu(),
  selu: (x) => x.selu(),
  sigmoid: (x) => x.sigmoid(),
  hardSigmoid: (x) => x.mul(1.2).add(3).relu6().div(6),
  softsign: (x) => x.div(x.abs().add(1)),
  swish: (x) => x.mul(x.sigmoid()),
  mish: (x) => x.mul(x.softplus().tanh()),
} as const satisfies Record<string, (x: Tensor) => Tensor>;

type Weighted = { readonly units: number; readonly bias: boolean; readonly frozen: boolean };
type Window = { readonly size: number; readonly stride: number };
type Pair = readonly [number, number];

/** One operation, as JSON. Images are `[height, width, channels]`, and windows never reach past their edge. */
export type Step =
  | ({ readonly op: "dense" } & Weighted)
  | ({ readonly op: "conv" } & Weighted & Window)
  | ({ readonly op: "pool"; readonly pool: keyof typeof POOLS } & Window)
  | { readonly op: "globalPool"; readonly pool: keyof typeof POOLS }
  | { readonly op: "pad"; readonly margins: readonly [Pair, Pair] }
  | { readonly op: "reshape"; readonly shape: readonly number[] }
  | { readonly op: "activation"; readonly name: keyof typeof CHAIN_ACTIVATIONS }
  | { readonly op: "leakyRelu"; readonly slope: number }
  | { readonly op: "dropout"; readonly rate: number };

/** A step, sized for the rows that reach it. Shapes leave out the batch. */
export interface SizedStep {
  readonly shape: readonly number[];
  readonly parameters?: readonly Parameter[];
  apply(x: Tensor, params: Tensors, options: ApplyOptions): Tensor;
}

/** The most values that one row may have at any step. */
const MAX_VALUES = 2 ** 24;

export const isWeighted = (step: Step): step is Extract<Step, Weighted> => step.op === "dense" || step.op === "conv";

/** The names of the parameters of the `layer`th step that has any. */
export const namesOf = (layer: number): { kernel: string; bias: string } => ({
  kernel: `kernel${layer}`,
  bias: `bias${layer}`,
});

export function checkShape(shape: readonly number[]): readonly number[] {
  for (const length of shape) checkOption("A layer's size", length, "count");
  if (sizeOf(shape) <= MAX_VALUES) return shape;
  throw new InputError(
    "TOO_LARGE",
    `A layer holds ${shape.join(" × ")} values for each row, and the limit is ${MAX_VALUES}. Use a smaller one.`,
  );
}

function lookUp<Entry>(table: Readonly<Record<string, Entry>>, name: string): Entry {
  if (Object.hasOwn(table, name)) return table[name]!;
  throw new InputError("BAD_SPEC", `A layer names "${name}". Choose from ${Object.keys(table).join(", ")}.`);
}

/** `[down, across, values in a window]`. */
function windowsOf([height, width, channels]: readonly number[], { size, stride }: Window): readonly number[] {
  const fitting = (side: number): number => Math.floor((side - size) / stride) + 1;
  return checkShape([fitting(height!), fitting(width!), size * size * channels!]);
}

function weighted(
  { units, bias, frozen }: Weighted,
  { index, isHidden }: { index: number; isHidden: boolean },
  input: readonly number[],
  multiply: (x: Tensor, kernel: Tensor) => Tensor,
): SizedStep {
  const names = namesOf(index);
  const shape = [...input.slice(0, -1), units];
  const both = kernelAndBias(names, [input.at(-1)!, units], isHidden ? "relu" : undefined);
  return {
    shape,
    parameters: both.slice(0, bias ? 2 : 1).map((parameter) => ({ ...parameter, ...(frozen && { group: "frozen" }) })),
    apply(x, params) {
      const product = multiply(x, params[names.kernel]!).reshape([-1, ...shape]);
      return bias ? product.add(params[names.bias]!) : product;
    },
  };
}

/** `steps[at]`, for an input of the given shape. */
export function sizeStep(steps: readonly Step[], at: number, input: readonly number[]): SizedStep {
  const step = steps[at]!;
  const place = { index: steps.slice(0, at).filter(isWeighted).length, isHidden: steps.slice(at + 1).some(isWeighted) };
  const depth = input.at(-1)!;
  const inPlace = (apply: SizedStep["apply"]): SizedStep => ({ shape: input, apply });
  switch (step.op) {
    case "dense":
      return weighted(step, place, input, (x, kernel) => x.reshape([-1, depth]).matMul(kernel));
    case "conv":
      return weighted(step, place, windowsOf(input, step), (x, kernel) => convolve(x, kernel, { ...step, padding: 0 }));
    case "pool": {
      const [reduce, shape] = [lookUp(POOLS, step.pool), windowsOf(input, step).with(2, depth)];
      return {
        shape,
        apply: (x) => reduce(patches(x, step).reshape([-1, step.size ** 2, depth])).reshape([-1, ...shape]),
      };
    }
    case "globalPool": {
      const reduce = lookUp(POOLS, step.pool);
      return { shape: [depth], apply: (x) => reduce(x.reshape([x.shape[0], -1, depth])) };
    }
    case "pad": {
      const margins = [[0, 0], ...step.margins, [0, 0]] as [number, number][];
      const shape = input.map((length, axis) => length + margins[axis + 1]![0] + margins[axis + 1]![1]);
      return { shape, apply: (x) => tf.pad(x, margins) };
    }
    case "reshape":
      return { shape: step.shape, apply: (x) => x.reshape([x.shape[0], ...step.shape]) };
    case "activation":
      return inPlace(lookUp(CHAIN_ACTIVATIONS, step.name));
    case "leakyRelu":
      return inPlace((x) => x.relu().sub(x.neg().relu().mul(step.slope)));
    case "dropout":
      checkOption("A dropout layer's rate", step.rate, "rate");
      // As in `tf.layers`, it acts in training only. A posterior's dropout takes its place.
      return inPlace((x, _, options) => {
        if (!options.training || options.dropout) return x;
        return dropUnits(x.reshape([x.shape[0], -1]), at, { ...options, dropout: step.rate }).reshape(x.shape);
      });
    default:
      throw new InputError("BAD_SPEC", `${JSON.stringify(step)} describes no layer.`);
  }
}
