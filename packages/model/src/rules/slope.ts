import { describeLimits } from "./bounds.js";
import { type RuleKind, type Shape, tally } from "./kind.js";
import type { BoundRule } from "./rule.js";
import { slopesAlong } from "./steps.js";

/** A slope that is this little outside, in standard deviations of the label and the column, is rounding. */
const TOLERANCE = 1e-3;

/** The limits for one standard deviation of the column. */
const shape = ({ min, max, deviation = 1 }: BoundRule): Shape => ({
  min: min === undefined ? undefined : min * deviation,
  max: max === undefined ? undefined : max * deviation,
});

/** `slope: { column: dose, min: 0, max: 2 }`, in the label's units or log-odds for each unit of the column. */
export const slope: RuleKind<{ slope: "slope" }> = {
  keys: { slope: "slope" },
  about: "slopes",
  shape,
  parse: ({ slope: { column, ...limits } }) => [{ columns: [column], ...limits }],
  describe: (rule) => `slope: ${rule.columns[0]} ${describeLimits(rule)}`,
  loss: (rule, losses, { margin }) => ({
    loss: losses.slope(rule.columns[0]!, { ...shape(rule), output: rule.output, margin }),
  }),
  check(rule, response, rows) {
    const { min = -Infinity, max = Infinity } = shape(rule);
    const [low, high] = [min / response.scale, max / response.scale];
    return tally(
      slopesAlong(rule, response, rows).map((own) => Math.max(0, low - own, own - high)),
      TOLERANCE,
    );
  },
};
