// The warnings of `monitor`: what is odd about single rows, and what the model lacks.
import type { Warning } from "@shiftwise/core";
import { placeOf, type Table } from "@shiftwise/table";
import type { Predicted } from "../families/family.js";
import type { ModelParts } from "../prediction/parts.js";
import type { Memory } from "./memory.js";
import type { Period } from "./results.js";
import { counted } from "./wording.js";

export interface Notices {
  ofBlankTime(table: Table, row: number): void;
  ofLabel(table: Table, predicted: Predicted, row: number, label: number): void;
  warnings(memory: Memory, periods: readonly Period[], time?: string): Warning[];
}

/** A label is gross from this many standard deviations off its prediction. */
const GROSS = 30;

const OF_ROWS = {
  MISSING_TIME: "no time. Such rows are left out.",
  UNKNOWN_CLASS: "a class that training never saw. Such rows count as wrong.",
  EXTREME_VALUE:
    "a label that lies very far from its prediction. Such labels count in the scores, but a few raise no alert. Check them.",
};
const NO_SUMMARIES =
  "The model is from a release that kept no summaries of its columns, so their moves are not found. Fit it again.";
const NO_TIME =
  "The model was fitted without a time, so even the moves that come with the seasons raise alerts. Fit it with --time.";

export function takeNotice({ stats }: ModelParts): Notices {
  const found = new Map<keyof typeof OF_ROWS, { count: number; readonly first: string }>();
  function note(code: keyof typeof OF_ROWS, table: Table, row: number): void {
    if (!found.has(code)) found.set(code, { count: 0, first: `${table.name}, ${placeOf(table, row)}` });
    found.get(code)!.count++;
  }
  return {
    ofBlankTime: (table, row) => note("MISSING_TIME", table, row),
    ofLabel(table, predicted, row, label) {
      if (predicted.task === "classification") return label < 0 ? note("UNKNOWN_CLASS", table, row) : undefined;
      const { prediction, aleatoric, epistemic } = predicted;
      if (Math.abs(label - prediction[row]!) > GROSS * Math.hypot(aleatoric[row]!, epistemic[row]!))
        note("EXTREME_VALUE", table, row);
    },
    warnings(memory, periods, time) {
      const hasMoved = periods.some(({ causes }) => causes.includes("inputs moved"));
      return [
        ...Array.from(found, ([code, { count, first }]) => ({
          code,
          message: `In ${counted(count, "row")} (first at ${first}) there is ${OF_ROWS[code]}`,
        })),
        ...(memory.columns ? [] : [{ code: "NO_SUMMARIES", message: NO_SUMMARIES }]),
        ...(time !== undefined && !stats.time && hasMoved ? [{ code: "NO_TIME", message: NO_TIME }] : []),
      ];
    },
  };
}
