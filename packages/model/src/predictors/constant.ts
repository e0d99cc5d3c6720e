import type { Safetensors } from "@shiftwise/core";
import { NO_EFFECT } from "./effect.js";
import type { Predictor } from "./predictor.js";
import { damaged } from "./stored/fields.js";

/** The tensor `bias`, `[width]`, for every row. A blend shrinks its other members toward it. */
export function readConstant({ tensors }: Safetensors): Predictor {
  const bias = tensors.bias?.data ?? damaged("its constant is missing");
  const width = bias.length;
  return {
    isSingle: true,
    effects: () => Array.from(bias, () => NO_EFFECT),
    predict: ({ rows }) => ({
      draws: 1,
      rows,
      width,
      location: new Float32Array(rows * width).map((_, at) => bias[at % width]!),
    }),
  };
}
