import { describeViolation, PROVED } from "@shiftwise/model";
import { isIgnoring, type ModelParts } from "@shiftwise/model/parts";
import { type CheckedRule, type Report, SHOWN } from "@shiftwise/report";
import type { RuleReport } from "../rules/report.js";
import type { FitReport } from "../stages/fit-report.js";
import { responseTo } from "./response.js";
import type { EncodedSide } from "./rows.js";

/** The most broken come first, so that a page that cannot show all shows those. */
export function rulesSection(
  parts: ModelParts,
  { rules, domains }: FitReport,
  sides: readonly EncodedSide[],
): Report["rules"] {
  if (rules.length === 0) return undefined;
  const worst = ({ source, target }: RuleReport): number => Math.max(source.share, target?.share ?? 0);
  const checked: CheckedRule[] = [];
  for (const { rule, kind, status, source, target, opposed } of rules.toSorted(
    (first, second) => worst(second) - worst(first),
  )) {
    const measured = [
      describeViolation(kind, source, "source rows"),
      ...(target ? [describeViolation(kind, target, "target rows")] : []),
    ];
    const violations = [
      ...(status === "proved" ? [PROVED] : measured.with(0, `measured: ${measured[0]}`)).map(asSentence),
      ...(opposed ? ["The training labels lean against this rule."] : []),
    ];
    const bound = parts.rules.find(({ label }) => label === rule)!;
    const isDrawn = checked.length < SHOWN.rules && !(isIgnoring(bound) && bound.isExact);
    const response = isDrawn ? responseTo(bound, parts, sides) : undefined;
    checked.push({ rule, violations, response });
  }
  return { checked, notes: domains ? ["All curves are drawn under the domain vector that predict uses."] : [] };
}

const asSentence = (words: string): string => `${words[0]!.toUpperCase()}${words.slice(1)}.`;
