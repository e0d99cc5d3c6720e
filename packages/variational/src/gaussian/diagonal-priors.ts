import { checkOption } from "@shiftwise/core";
import { flatWeights, type Parameter, type Prior } from "@shiftwise/nn";
import { gaussianWeights } from "./gaussian.js";

function diagonalPrior(scaleOf: (parameter: Parameter) => number): Prior["over"] {
  return (layout) =>
    gaussianWeights({ loc: flatWeights(layout, ({ centre = 0 }) => centre), scale: flatWeights(layout, scaleOf) });
}

/** The same standard deviation for every weight. */
export function isotropic({ scale = 1 }: { readonly scale?: number } = {}): Prior {
  checkOption("The prior's scale", scale, "positive");
  return { spec: { kind: "isotropic", scale }, over: diagonalPrior(() => scale) };
}

/** `gain` times each layer's natural scale, so that functions drawn from it keep their size at any width or depth. */
export function layerScaled({ gain = 1 }: { readonly gain?: number } = {}): Prior {
  checkOption("The prior's gain", gain, "positive");
  return { spec: { kind: "layer-scaled", gain }, over: diagonalPrior(({ scale }) => gain * scale) };
}
