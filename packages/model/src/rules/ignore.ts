import { randomStream, rowOf } from "@shiftwise/core";
import { type RuleKind, tally } from "./kind.js";

/** A row obeys while its slope is under 0.05. */
const TOLERANCE = 0.05 ** 2;
/** The finite difference, in standard deviations. */
const STEP = 0.01;
/** More features than this share a pass, each with a random sign, which is right on average (Hutchinson, 1989). */
const MOST_PASSES = 8;

/** `ignore: [id, zip]`. The columns are no inputs, unless it is softened. φ is then the squared gradient in their features. */
export const ignore: RuleKind<{ ignore: "columns" }> = {
  keys: { ignore: "columns" },
  about: "slopes",
  parse: (entry) => [{ columns: entry.ignore }],
  describe: ({ columns }) => `ignore: ${columns.join(", ")}`,
  // The relative form could be met by steepening the other columns. Training ends well inside the tolerance.
  loss: ({ columns }, losses) => ({
    loss: losses.ignore(columns, { form: "probe" }),
    tolerance: TOLERANCE,
    tau: 0.01,
    aim: 0.1,
  }),
  check({ columns }, response, { x, features, key }) {
    const random = randomStream(key);
    const ignored = features.flatMap(({ column }, at) => (columns.includes(column) ? [at] : []));
    const passes = Math.min(MOST_PASSES, ignored.length);
    const before = response.scores(x);
    const squares = new Float64Array(x.rows);
    for (let pass = 0; pass < passes; pass++) {
      const moved = { ...x, data: x.data.slice() };
      for (let at = pass; at < ignored.length; at += passes)
        for (let row = 0; row < x.rows; row++)
          rowOf(moved, row)[ignored[at]!]! += random.uniform() < 0.5 ? STEP : -STEP;
      response.scores(moved).data.forEach((after, at) => {
        squares[Math.floor(at / before.cols)]! += ((after - before.data[at]!) / STEP) ** 2;
      });
    }
    return tally(squares, TOLERANCE);
  },
};
