import { type RuleKind, tally } from "./kind.js";
import { slopesAlong } from "./steps.js";

/** A network of ReLUs has kinks of this size both ways. */
const TOLERANCE = 0.02;

/** `convex: speed` and `concave: dose`. φ is the forbidden change of slope from one side of a row to the other. */
export function curvature<Name extends "convex" | "concave">(name: Name): RuleKind<Record<Name, "columns">> {
  const sign = name === "convex" ? 1 : -1;
  return {
    keys: { [name]: "columns" } as Record<Name, "columns">,
    about: "slopes",
    shape: () => ({ curvature: sign }),
    parse: (entry) => (entry[name] as readonly string[]).map((column) => ({ columns: [column] })),
    describe: ({ columns }) => `${name}: ${columns[0]}`,
    loss: ({ columns, output }, losses) => ({ loss: losses[name](columns[0]!, { output }) }),
    check(...given) {
      const below = slopesAlong(...given, -1);
      return tally(
        slopesAlong(...given).map((above, row) => Math.max(0, sign * (below[row]! - above))),
        TOLERANCE,
      );
    },
  };
}
