import type { Matrix, Safetensors } from "@shiftwise/core";
import { checkFinite, checkRows } from "./checks.js";
import { effectsOf } from "./dense/effects.js";
import { createRun } from "./dense/run.js";
import { dense } from "./dense/steps.js";
import type { Predictor } from "./predictor.js";
import { damaged } from "./stored/fields.js";

/** `x · kernel + bias`, with a `[inputs, width]` kernel and a `[width]` bias. It has one draw, and no noise. */
export function linear(kernel: Matrix, bias: ArrayLike<number>): Predictor {
  const { rows: inputs, cols: width } = kernel;
  const stack = { steps: [dense(new Float32Array(kernel.data), Float32Array.from(bias))] };
  const run = createRun([stack]);
  return {
    isSingle: true,
    effects: (direction) => effectsOf(stack, direction),
    predict(x) {
      checkRows(x, inputs);
      const drawn = { draws: 1, rows: x.rows, width, location: run(x) };
      checkFinite(drawn.location, drawn);
      return drawn;
    },
  };
}

/** From the tensors `kernel` and `bias`. */
export function readLinear({ tensors: { kernel, bias } }: Safetensors): Predictor {
  if (kernel?.shape.length !== 2 || kernel.shape[1] !== bias?.data.length)
    damaged("its line is not of the stated size");
  if (![kernel, bias!].every(({ data }) => data.every(Number.isFinite))) damaged("some weights are not numbers");
  return linear({ rows: kernel.shape[0]!, cols: kernel.shape[1]!, data: Float32Array.from(kernel.data) }, bias!.data);
}
