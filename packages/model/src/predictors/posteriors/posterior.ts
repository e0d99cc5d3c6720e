import type { Folder } from "../stored/members.js";
import type { Random } from "../stored/random.js";

/** One member's distribution over the flat vector of Bayesian weights. */
export interface Sampler {
  /** `[size]`. A member that has one value only gives the same array each time. */
  draw(random: Random): Float32Array;
  /** The opposite of a draw, for a posterior whose draws come in pairs. */
  readonly mirror?: (weights: Float32Array) => Float32Array;
}

export interface Posterior {
  /** True if each member is one network, and so is drawn only once. */
  readonly pointMasses?: boolean;
  /** The share of hidden units to drop. */
  readonly dropout?: number;
  /** Checks a member's tensors against the number of weights. It draws nothing yet. */
  read(tensors: Folder, size: number): Sampler;
}
