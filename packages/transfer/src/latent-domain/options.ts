import { checkOption, InputError } from "@shiftwise/core";
import type { Network, Term } from "@shiftwise/nn";

export interface LatentOptions {
  /** The length of the domain vector z. @default 8 */
  readonly dimensions?: number;
  /** The widths of the layers that the set encoder applies to each row before it averages them. @default [32] */
  readonly encoder?: readonly number[];
  /** The columns of `x`, by index, that the set encoder may see. Leave out any that a rule ignores. @default all */
  readonly encoderInputs?: readonly number[];
  /** Domains in a batch. @default 4 */
  readonly domainsPerBatch?: number;
  /** Rows of each. Small sets say little about their domain, so training can stall on them. @default 128 */
  readonly rowsPerDomain?: number;
  /** The weight of KL(q(z) ‖ N(0, I)), which each domain pays once. At 1 the loss is the negative ELBO. @default 1 */
  readonly klWeight?: number;
}

/** To spread into the options of `fit`. */
export interface LatentMethod {
  readonly network: Network;
  readonly terms: readonly Term[];
}

/** The part of a network's spec that concerns z. */
export type Settings = {
  readonly dimensions: number;
  readonly encoder: number[];
  readonly encoderInputs?: number[];
  readonly domainsPerBatch: number;
  readonly rowsPerDomain: number;
};

export function checkWidths(name: string, widths: readonly number[]): number[] {
  if (widths.length === 0)
    throw new InputError("BAD_OPTION", `${name} is empty. Give at least one width, such as [50].`);
  return widths.map((width) => checkOption(`A width in ${name}`, width, "count"));
}

export function settingsOf(options: LatentOptions): Settings {
  const { dimensions = 8, encoder = [32], encoderInputs, domainsPerBatch = 4, rowsPerDomain = 128 } = options;
  for (const [name, value] of Object.entries({ dimensions, domainsPerBatch, rowsPerDomain }))
    checkOption(name, value, "count");
  if (encoderInputs?.length === 0)
    throw new InputError("BAD_OPTION", "encoderInputs is empty. Give at least one column that tells domains apart.");
  return {
    dimensions,
    encoder: checkWidths("encoder", encoder),
    ...(encoderInputs && { encoderInputs: [...encoderInputs] }),
    domainsPerBatch,
    rowsPerDomain,
  };
}
