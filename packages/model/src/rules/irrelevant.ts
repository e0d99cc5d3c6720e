import { ignore } from "./ignore.js";
import type { RuleKind } from "./kind.js";

/** `irrelevant: [pixel0, pixel1]`. The columns stay inputs, and a learned prior and the loss of `ignore` mute them. */
export const irrelevant: RuleKind<{ irrelevant: "columns" }> = {
  ...ignore,
  keys: { irrelevant: "columns" },
  isAlwaysSoft: true,
  parse: (entry) => [{ columns: entry.irrelevant }],
  describe: ({ columns }) => `irrelevant: ${columns.join(", ")}`,
};
