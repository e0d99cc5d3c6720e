// Interval arithmetic on slopes. It reads only the weights that predict, so what it shows holds whatever the file claims.
import { ANY_EFFECT, type Direction, type Effect, gated, isNone, NO_EFFECT, plus, straight, times } from "../effect.js";
import type { Dense, Stack, Step } from "./steps.js";

/** `inputs` has those that move. */
function throughDense(
  { kernel, stride, outputs, relu }: Dense,
  inputs: readonly (readonly [number, Effect])[],
): Effect[] {
  return Array.from({ length: outputs }, (_, col) => {
    const sum = inputs.reduce(
      (total, [at, effect]) => plus(total, times(effect, kernel[at * stride + col]!)),
      NO_EFFECT,
    );
    return relu ? gated(sum) : sum;
  });
}

function throughStep(effects: readonly Effect[], step: Step): Effect[] {
  const moving = [...effects.entries()].filter(([, effect]) => !isNone(effect));
  if (step.kind === "dense") return throughDense(step, moving);
  if (step.kind === "scale") return effects.map((effect, at) => times(effect, step.gains[at]!));
  return effects.map(() => (moving.length > 0 ? ANY_EFFECT : NO_EFFECT));
}

/** For each output. */
export function effectsOf({ steps: [first, ...others], skip, finish }: Stack, direction: Direction): Effect[] {
  const inputs = [...direction].map(([at, amount]) => [at, straight(amount)] as const);
  const path = others.reduce(throughStep, throughDense(first as Dense, inputs));
  const sums = skip ? throughDense(skip, inputs).map((effect, at) => plus(effect, path[at]!)) : path;
  return finish?.effects(sums) ?? sums;
}
