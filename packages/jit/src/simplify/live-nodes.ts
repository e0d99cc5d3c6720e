import type { Node, NodeOf, StepGraph } from "../graph/nodes.js";

/** The nodes that the step's results need, each list in an order in which it can be computed. */
export interface LiveNodes {
  readonly constants: readonly NodeOf<"constant">[];
  /** Depend on no state and no input, so they are computed once. */
  readonly setUp: readonly Node[];
  readonly perStep: readonly Node[];
}

export function liveNodes({ updates, outputs }: StepGraph): LiveNodes {
  const live = new Set([...updates.values(), ...outputs.values()].map((view) => view.node));
  // A set's iterator also visits what is added on the way.
  for (const node of live) for (const operand of node.operands) live.add(operand.node);
  const ordered = [...live].sort((a, b) => a.id - b.id);

  // An update is written at every step even if it is constant, since `setState` may have changed the entry.
  const varying = new Set([...updates.values()].map((view) => view.node));
  for (const node of ordered)
    if (node.kind === "source" || node.operands.some((operand) => varying.has(operand.node))) varying.add(node);

  const computed = ordered.filter((node) => node.operands.length > 0);
  return {
    constants: ordered.filter((node) => node.kind === "constant"),
    setUp: computed.filter((node) => !varying.has(node)),
    perStep: computed.filter((node) => varying.has(node)),
  };
}
