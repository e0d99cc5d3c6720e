import type { Json, Matrix, Spec } from "@shiftwise/core";
import type { Stack } from "../dense/steps.js";
import type { Random } from "../stored/random.js";

export interface Parameter {
  readonly name: string;
  readonly shape: readonly number[];
}

/** A parameter's values, row-major. */
export type Values = (name: string) => Float32Array;

export interface Sizes {
  readonly inputs: number;
  readonly outputs: number;
}

/** A diagonal normal over a domain's vector z. */
export interface DomainVector {
  readonly mean: Float32Array;
  readonly scale: Float32Array;
}

/** What can differ between two draws that have the same weights. */
export interface DrawSettings {
  readonly random: Random;
  /** The share of hidden units to drop. */
  readonly dropout: number;
  /** Takes the place of the stored domain. */
  readonly domain?: DomainVector;
}

/** A network's form. Making one allocates no weights, since its sizes are not yet checked against the file. */
export interface Network {
  /** In the training side's order, which is also their order in the flat weights. */
  readonly parameters: readonly Parameter[];
  /** The width of the last hidden layer, or of the output if there is none. */
  readonly features: number;
  /** True if it has a hidden layer, and the last one alone gives the output. */
  readonly hasHead: boolean;
  /** In two stages, so that draws with the same weights share their steps. */
  bind(values: Values): (settings: DrawSettings) => Stack;
  /** If it reads whole domains: the vector of the domain that has these rows, from the parameters without a posterior. */
  readonly inferDomain?: (fixed: Values, x: Matrix) => DomainVector;
}

/** `inner` builds a network that this one wraps. */
export type NetworkKind = (
  spec: Spec,
  sizes: Sizes,
  inner: (spec: Json | undefined, sizes: Sizes) => Network,
) => Network;
