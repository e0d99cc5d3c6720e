import { subkey, type Tensor, type Tensors } from "@shiftwise/backend";
import { type ApplyOptions, dropUnits, kernelAndBias, type Parameter } from "@shiftwise/nn";

/** Dense layers between consecutive widths, named `PREFIXkernel0`, `PREFIXbias0`, … */
export function stackParameters(prefix: string, widths: readonly number[]): Parameter[] {
  return widths
    .slice(1)
    .flatMap((width, at) =>
      kernelAndBias({ kernel: `${prefix}kernel${at}`, bias: `${prefix}bias${at}` }, [widths[at]!, width], "relu"),
    );
}

/** The units of the last of `depth` hidden layers, from the first one's product. */
export function hiddenUnits(
  params: Tensors,
  product: Tensor,
  { prefix, depth }: { prefix: string; depth: number },
  options: ApplyOptions,
): Tensor {
  const own = { ...options, key: subkey(options.key, "stack", prefix) };
  let units = product;
  for (let at = 0; at < depth; at++) {
    const summed = at === 0 ? product : units.matMul(params[`${prefix}kernel${at}`]!);
    units = dropUnits(summed.add(params[`${prefix}bias${at}`]!).relu(), at + 1, own);
  }
  return units;
}
