import { InputError } from "@shiftwise/core";

/** What a fit may spend. */
export interface Effort {
  /** A factor on a network's training steps. */
  readonly steps: number;
  /** Whether held-out rows choose among each learner's settings. If not, it gets the middle ones, and fewer trials for its family. */
  readonly searches: boolean;
  /** From this many rows the trees lead where they can, and there is no network. On fewer, one costs little and adds much. */
  readonly treesLeadFrom?: number;
  /** For the final trees. A trial has two members, which learn twice as fast. */
  readonly trees: { readonly members: number; readonly rate: number; readonly rounds: number };
}

export const EFFORTS = {
  quick: { steps: 0.4, searches: false, treesLeadFrom: 1000, trees: { members: 2, rate: 0.12, rounds: 400 } },
  normal: { steps: 1, searches: true, trees: { members: 4, rate: 0.06, rounds: 1000 } },
  best: { steps: 2.5, searches: true, trees: { members: 8, rate: 0.03, rounds: 2500 } },
} as const satisfies Record<string, Effort>;

export type EffortName = keyof typeof EFFORTS;

export function effortNamed(name: string): Effort {
  if (Object.hasOwn(EFFORTS, name)) return EFFORTS[name as EffortName];
  throw new InputError("BAD_OPTION", `There is no effort "${name}". Choose from ${Object.keys(EFFORTS).join(", ")}.`);
}
