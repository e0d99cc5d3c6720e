import { bounds, decreasing, type DomainLoss, ignore, increasing, parity, when } from "@shiftwise/domain-losses";
import { obey, type Term } from "@shiftwise/nn";
import type { BoundRule } from "./bind.js";
import type { RuledRows } from "./columns.js";
import { agreeing } from "./conflicts.js";

/** The share of held-out rows that may break a rule, and for parity the gap that may remain. */
const ACCEPT = { share: 0.015, gap: 0.01 };
/** Where the data leans against a rule, the network ends on the rule's edge. Without a margin, half would fall over it. */
const MARGIN = 0.012;
/** A heavier rule would drown the labels from the first step. Past this, `strength` only lowers what is accepted. */
const MOST_WEIGHT = 5;
/** Rows per step. Rules on every row share theirs; a rule on a region or on groups needs enough to meet its own. */
const ROWS = { shared: 32, least: 12, when: 64, parity: 256 };

/** `rows` are all those on which it will be computed. */
export function lossOf(rule: BoundRule, rows: readonly (RuledRows | undefined)[], margin = 0): DomainLoss {
  const { kind, columns, output, min, max, label } = rule;
  switch (kind) {
    case "increasing":
    case "decreasing":
      return (kind === "increasing" ? increasing : decreasing)(columns[0]!, { output, margin });
    case "ignore":
      // The relative form could be met by steepening the other columns. The tolerance is a slope of 0.05.
      return Object.assign(ignore(columns, { form: "probe" }), { tolerance: 0.0025, tau: 0.01 });
    case "bounds":
      return bounds({ output, min, max, margin });
    case "when":
      return Object.assign(when({ [label]: { min: 1 } }, { output, min, max, margin }), { pinned: columns });
    case "parity": {
      const ids = rows.map((each) => each?.columns[label]!.reduce((most, id) => (id > most ? id : most), 1) ?? 1);
      const groups = Array.from({ length: Math.max(...ids) + 1 }, (_, id) => id);
      return parity(label, { groups, output, tolerance: rule.accept ?? ACCEPT.gap });
    }
  }
}

/** Without `tuned`, each τ stays where tuning would start. */
export function termsFor(
  rules: readonly BoundRule[],
  data: readonly (RuledRows | undefined)[],
  tuned: (rule: BoundRule) => boolean,
): Term[] {
  const shared = Math.max(ROWS.least, Math.ceil(ROWS.shared / rules.length));
  return rules.map((rule) => {
    const { kind, strength, label } = rule;
    const loss = lossOf(rule, data, MARGIN);
    // An ignored column should end well inside the tolerance by which it is reported.
    const tolerance = loss.tolerance! / (kind === "ignore" ? 10 : kind === "parity" ? strength : 1);
    const accept = kind === "parity" ? ACCEPT.share : (rule.accept ?? Math.min(1, ACCEPT.share / strength));
    const term = obey(loss, {
      ...(rule.tau === undefined && tuned(rule) ? { accept, tolerance } : { tau: rule.tau ?? loss.tau }),
      // Moving rows about would change the groups' means.
      near: kind === "parity" ? 0 : 1,
      rows: kind === "when" || kind === "parity" ? ROWS[kind] : shared,
    });
    const agreesWith = agreeing(rule, rules).map((other) => other.label);
    return { ...term, name: label, agreesWith, weight: Math.min(strength, MOST_WEIGHT) };
  });
}
