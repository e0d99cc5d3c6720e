import {
  bounds,
  concave,
  convex,
  decreasing,
  type DomainLoss,
  ignore,
  increasing,
  parity,
  slope,
  when,
} from "@shiftwise/domain-losses";
import { type BoundRule, kindOf, type RuledRows } from "@shiftwise/model/parts";
import { obey, type Term } from "@shiftwise/nn";
import { agreeing } from "./conflicts.js";

const LOSSES = { increasing, decreasing, convex, concave, slope, ignore, bounds, when, parity };

const TUNING = {
  /** The share of held-out rows that may break a rule. */
  accept: 0.015,
  /** Where the data leans against a rule, the fit ends on the rule's edge. Without a margin, half the rows would cross. */
  margin: 0.012,
  /** A heavier rule would drown the labels from the first step. Past this, `strength` only lowers what is accepted. */
  mostWeight: 5,
  /** Rules on all rows share this many rows in each step, and each gets at least `least`. */
  rows: { shared: 32, least: 12 },
};

/** One term of the training loss for each rule. A rule that is not `tuned` keeps the τ from which tuning would start. */
export function termsFor(
  rules: readonly BoundRule[],
  data: readonly (RuledRows | undefined)[],
  tuned: (rule: BoundRule) => boolean,
): Term[] {
  const shared = Math.max(TUNING.rows.least, Math.ceil(TUNING.rows.shared / rules.length));
  return rules.map((rule) => {
    const { strength, label, conditions, columns } = rule;
    const kind = kindOf(rule);
    const marks = data.flatMap((rows) => (rows?.columns[label] ? [rows.columns[label]] : []));
    const own = kind.loss<DomainLoss>(rule, LOSSES, { marks, margin: TUNING.margin });
    const { tolerance = own.loss.tolerance ?? 0, tau = own.loss.tau, aim = 1, rows = shared } = own;
    const loss = Object.assign(own.loss, { tolerance, tau }, conditions && { pinned: columns });
    const accept = own.accept ?? rule.accept ?? Math.min(1, TUNING.accept / strength);
    const term = obey(loss, {
      ...(rule.tau === undefined && tuned(rule) ? { accept, tolerance: aim * tolerance } : { tau: rule.tau ?? tau }),
      // Moving rows about would change the groups' means.
      near: kind.about === "groups" ? 0 : 1,
      rows,
    });
    const agreesWith = agreeing(rule, rules).map((other) => other.label);
    return { ...term, name: label, agreesWith, weight: Math.min(strength, TUNING.mostWeight) };
  });
}
