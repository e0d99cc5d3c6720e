import { rowOf } from "@shiftwise/core";
import { moments, upTo } from "@shiftwise/core/statistics";
import { placeOf, selectRows, type Table, textColumn } from "@shiftwise/datasets";
import {
  ignoredBy,
  type ModelParts,
  pickEncoded,
  type Predicted,
  predictRows,
  signalsOf,
} from "@shiftwise/model/parts";
import { type Report, SHOWN } from "@shiftwise/report";
import type { Samples } from "@shiftwise/shift";
import { countBelow, sortedValues } from "../diagnosis/columns.js";
import { counted, percent } from "../wording/words.js";
import { amount } from "./numbers.js";
import type { EncodedSide } from "./rows.js";
import { readColumn, type ReadColumn } from "./shift.js";

const SCORED_ROWS = 5000;
/** A cell stands out if at most this share of the source's are like it, or further out. */
const RARE = 0.025;
const MOST_REMARKS = 3;

interface Remark {
  readonly text: string;
  /** Roughly in standard deviations. */
  readonly size: number;
}

export function unfamiliarSection(
  parts: ModelParts,
  { source, target: whole }: Samples<Table>,
  { table: target, encoded, shuffled }: EncodedSide,
): Report["unfamiliar"] {
  const scored = shuffled.subarray(0, SCORED_ROWS);
  const some = pickEncoded(encoded, scored);
  const predicted = predictRows(parts, some);
  const signals = signalsOf(parts, some, predicted);
  const scores = parts.detector.score(signals);
  // Many rows may score 1, and the distance then tells them apart.
  const least = upTo(scored.length)
    .sort((a, b) => scores[b]! - scores[a]! || signals.distance![b]! - signals.distance![a]!)
    .slice(0, SHOWN.rows);
  const chosen = least.map((at) => scored[at]!);

  const ignored = ignoredBy(parts.rules);
  const inputs = [...new Set(parts.encoder.features.map(({ column }) => column))].filter((name) => !ignored.has(name));
  const few = selectRows(target, chosen);
  const remarks = inputs.map((name) => remarksOn(readColumn({ source, target }, name), chosen, textColumn(few, name)));
  const rows = least.map((at, place) => {
    const own = remarks.flatMap((column) => column[place] ?? []).sort((first, second) => second.size - first.size);
    return {
      place: placeOf(few, place),
      unfamiliar: scores[at]!,
      prediction: describePrediction(predicted, at),
      unusual: own.length > 0 ? own.slice(0, MOST_REMARKS).map(({ text }) => text) : ["No one cell stands out."],
    };
  });
  const sample = scored.length < whole.rows ? `a sample of ${scored.length} of ` : "";
  const note = `From ${sample}the ${counted(whole.rows, "row")} of ${target.name}. "Unfamiliar" is the share of held-out source rows that are less strange.`;
  return { notes: [note], rows };
}

function describePrediction(predicted: Predicted, row: number): string {
  if (predicted.task === "classification")
    return `${predicted.prediction[row]} (${percent(Math.max(...rowOf(predicted.probabilities, row)))} sure)`;
  const [value, lower, upper] = [predicted.prediction, predicted.lower, predicted.upper].map((all) => all[row]!);
  // A large label with a narrow interval needs more digits than usual.
  const digits = Math.ceil(Math.log10(Math.abs(value!) / (upper! - lower!))) + 2;
  const show = (each: number): string => amount(each, digits > 3 ? Math.min(15, digits) : 3);
  return `${show(value!)} (90%: ${show(lower!)} to ${show(upper!)})`;
}

/** For each of the target's `rows`, how its cell stands out from the source's, if it does. */
function remarksOn(column: ReadColumn, rows: readonly number[], cells: readonly string[]): (Remark | undefined)[] {
  const { name, type, source, target } = column;
  if (type === "text") return [];
  const sorted = sortedValues(source);
  const { mean, sd } = moments(sorted);
  const rarity = (count: number, what: string): Remark | undefined => {
    const text = `${name} is ${what}, ${count === 0 ? "which the source never has" : `as in ${percent(count / source.length)} of the source`}`;
    return count <= RARE * source.length
      ? { text, size: Math.sqrt(2 * Math.log(source.length / (count + 0.1))) }
      : undefined;
  };
  return rows.map((row, at) => {
    const value = target[row]!;
    if (Number.isNaN(value)) return rarity(source.length - sorted.length, "missing");
    const [below, above] = [countBelow(sorted, value), sorted.length - countBelow(sorted, value, true)];
    if (type === "category") return rarity(sorted.length - below - above, `"${cells[at]}"`);
    const share = Math.max(below, above) / sorted.length;
    if (!(share >= 1 - RARE)) return undefined;
    const cell = type === "number" && /[.,]\d{8}/.test(cells[at]!) ? Number(value.toPrecision(7)) : cells[at];
    const text = `${name} is ${cell}, ${below > above ? "above" : "below"} ${share === 1 ? "all" : `${Math.floor(100 * share)}%`} of the source`;
    return { text, size: Math.abs(value - mean) / sd };
  });
}
