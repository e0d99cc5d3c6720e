import { type RuleKind, tally } from "./kind.js";
import { slopesAlong } from "./steps.js";

/** `increasing: age`, or `increasing: grade` with `order: [C, B, A]`; likewise `decreasing`. φ is the forbidden slope. */
export function monotone<Name extends "increasing" | "decreasing">(name: Name): RuleKind<Record<Name, "columns">> {
  const direction = name === "increasing" ? 1 : -1;
  return {
    keys: { [name]: "columns" } as Record<Name, "columns">,
    takesOrder: true,
    about: "slopes",
    shape: () => (direction > 0 ? { min: 0 } : { max: 0 }),
    parse: (entry) => (entry[name] as readonly string[]).map((column) => ({ columns: [column] })),
    describe: ({ columns, order }) => `${name}: ${columns[0]}${order ? ` in the order ${order.join(", ")}` : ""}`,
    loss: ({ columns, output, order }, losses, { margin }) => ({
      loss: losses[name](columns[0]!, { output, margin, order }),
    }),
    check: (...given) => tally(slopesAlong(...given).map((slope) => Math.max(0, -direction * slope))),
  };
}
