import { columnOf, groupRows, moments, upTo } from "@shiftwise/core/statistics";
import { groupCells, matchName } from "@shiftwise/table";
import type { RuleKind } from "./kind.js";

export const MAX_GROUPS = 50;
/** The gap that counts as equal, unless the rule has an `accept`. */
const GAP = 0.01;
/** One gap within this many standard errors may be chance. The largest of several may lie further out. */
const CHANCE = 2;
/** In each training step. With fewer, the noise in the groups' means drowns the labels. */
const ROWS = { ofGroup: 128, most: 2048 };

/** `parity: sex`. φ is the largest gap between two groups' mean predictions. */
export const parity: RuleKind<{ parity: "columns" }> = {
  keys: { parity: "columns" },
  isAlwaysSoft: true,
  about: "groups",
  parse: (entry) => entry.parity.map((column) => ({ columns: [column] })),
  describe: ({ columns }) => `parity: ${columns[0]}`,
  // A table may lack the column, and its rows are then in no group.
  marks: ({ columns: [column] }, table) =>
    matchName(table.columns, column!) === undefined
      ? new Float64Array(table.rows).fill(NaN)
      : groupCells(table, column!).ids.map((id) => (id < MAX_GROUPS ? id : NaN)),
  loss({ label, output, accept = GAP, strength }, losses, { marks }) {
    const last = Math.max(...marks.map((ids) => ids.reduce((most, id) => (id > most ? id : most), 1)));
    const loss = losses.parity(label, { groups: upTo(last + 1), output, tolerance: accept });
    return { loss, aim: 1 / strength, accept: 0.015, rows: Math.min(ROWS.most, ROWS.ofGroup * (last + 1)) };
  },
  check({ output, accept = GAP }, response, { x, marks }) {
    const groups = groupRows(marks!).filter((rows) => rows.length > 1);
    if (groups.length < 2) return undefined;
    const means = response.means(x);
    const errors = Math.sqrt(CHANCE ** 2 + 2 * Math.log((groups.length * (groups.length - 1)) / 2));
    let [widest, beyondChance] = [0, 0];
    for (const col of output === undefined ? upTo(means.cols) : [output]) {
      const values = columnOf(means, col);
      const each = groups.map((rows) => {
        const { mean, sd } = moments(Float64Array.from(rows, (row) => values[row]!));
        return { mean, error: sd / Math.sqrt(rows.length - 1) };
      });
      for (const first of each)
        for (const second of each.filter(({ mean }) => mean < first.mean)) {
          const gap = first.mean - second.mean;
          widest = Math.max(widest, gap);
          beyondChance = Math.max(beyondChance, gap - errors * Math.hypot(first.error, second.error));
        }
    }
    return { mean: widest, share: Number(beyondChance > accept) };
  },
};
