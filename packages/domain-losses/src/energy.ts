import type { Tensor } from "@shiftwise/backend";
import { checkOption } from "@shiftwise/core";
import type { DomainLoss } from "@shiftwise/nn";

/** States `[n, width]`, in the label's units, to energies `[n]`. */
export type Energy = (states: Tensor) => Tensor;

export interface EnergyOptions {
  /** The present state, from the inputs. @default the inputs themselves */
  readonly state?: (x: Tensor) => Tensor;
  /** A change up to this, in the energy's units, counts as obeying. */
  readonly tolerance?: number;
}

function energyLoss(label: string, energy: Energy, options: EnergyOptions, cost: (gain: Tensor) => Tensor): DomainLoss {
  const { state = (x) => x, tolerance } = options;
  if (tolerance !== undefined) checkOption("tolerance", tolerance, "nonNegative");
  const loss: DomainLoss = (h, x) => cost(energy(h(x)).sub(energy(state(x))));
  return Object.assign(loss, { label, tolerance });
}

/**
 * For a network that predicts the next state: φ is the energy gained, so zero wherever the prediction respects friction
 * (Sam et al., 2024). A network that predicts rest obeys too.
 */
export function dissipates(energy: Energy, options: EnergyOptions = {}): DomainLoss {
  return energyLoss("dissipates", energy, options, (gain) => gain.relu());
}

/** For a network that predicts the next state: φ is the energy gained or lost. */
export function conserves(energy: Energy, options: EnergyOptions = {}): DomainLoss {
  return energyLoss("conserves", energy, options, (gain) => gain.abs());
}
