import type { Tensor, TensorKey } from "@shiftwise/backend";
import { InputError } from "@shiftwise/core";
import type { DomainLoss } from "@shiftwise/nn";
import { unitFree } from "./outputs.js";

/**
 * The prediction stays the same under a transformation of the inputs, which may be random. φ is the squared change,
 * summed over the outputs, in probability or in standard deviations of the label. A constant network obeys too.
 */
export function invariant(transform: (x: Tensor, key: TensorKey) => Tensor): DomainLoss {
  const label = `invariant${transform.name && `: ${transform.name}`}`;
  const loss: DomainLoss = (h, x, key) => {
    const moved = transform(x, key);
    if (moved.shape.join() !== x.shape.join())
      throw new InputError(
        "BAD_RULE",
        `The transformation of "${label}" turns shape [${x.shape.join(", ")}] into [${moved.shape.join(", ")}]. Keep the shape.`,
      );
    return unitFree(h, moved).sub(unitFree(h, x)).square().sum(1);
  };
  // The tolerance is a change of 0.1.
  return Object.assign(loss, { label, tolerance: 0.01, tau: 0.5 });
}
