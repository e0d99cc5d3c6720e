import { allowsFlat, isOnlyMonotone } from "./kind.js";
import { kindOf, limitsPrediction } from "./registry.js";
import { type BoundRule, isSoftened } from "./rule.js";

/**
 * Why a rule that the user did not soften cannot be proved beside the others, as the end of a sentence. `width` is the
 * number of classes, or 1.
 */
export function obstacleTo(rule: BoundRule, rules: readonly BoundRule[], width: number): string | undefined {
  const shape = kindOf(rule).shape?.(rule);
  if (!shape) return undefined;
  const isMonotone = isOnlyMonotone(shape);
  if (width > 2 && !isMonotone) return "among more than two classes only a direction can be built in";
  if (width > 1 && (shape.curvature ?? !allowsFlat(shape)))
    return "it holds for each draw's log-odds, but a mean of chances need not keep it";
  const firm = rules.filter((other) => !isSoftened(other));
  const onColumn = firm.filter((other) => other.columns[0] === rule.columns[0] && kindOf(other).shape);
  const classesGoing = (end: "min" | "max"): number =>
    new Set(onColumn.filter((other) => kindOf(other).shape!(other)[end] === 0).map(({ output }) => output)).size;
  const [rising, falling] = [classesGoing("min"), classesGoing("max")];
  if (width > 2 && rising * falling > 1)
    return "several classes rise or fall with its column while another goes the other way";

  const breaking = firm.filter(limitsPrediction).find((limit) => {
    const isSame = limit.output === rule.output;
    const bendsBack = shape.curvature && limit[shape.curvature > 0 ? "max" : "min"] !== undefined;
    const jumps = limit.columns.includes(rule.columns[0]!) && (!isMonotone || (width > 2 && !isSame));
    return !allowsFlat(shape) || bendsBack || jumps;
  });
  return breaking && `"${breaking.label}" holds exactly, and would break it where it takes effect`;
}

/** Whether a rule should hold for every row. */
export const isHard = (rule: BoundRule, rules: readonly BoundRule[], width: number): boolean =>
  !isSoftened(rule) && !kindOf(rule).isAlwaysSoft && !obstacleTo(rule, rules, width);
