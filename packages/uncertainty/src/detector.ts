import { checkOption, InputError, type Warning } from "@shiftwise/core";
import { checkOptions } from "./options.js";
import { checkNotEmpty, countBelow, toVector } from "./vectors.js";

/** Named scores with one value per row, each higher where a row is stranger: entropy, mutual information, distance. */
export type Signals = Readonly<Record<string, ArrayLike<number>>>;

export interface DetectorOptions {
  /** The share of familiar rows that `flag` may mark. @default 0.05 */
  readonly falseAlarmRate?: number;
}

export interface Detector {
  /** For each row, the share of held-out rows that are less strange: from 0 to 1, and about uniform on familiar rows. */
  score(signals: Signals): Float64Array;
  /** Whether each row's score is above `threshold`. */
  flag(signals: Signals): boolean[];
  /** `1 - falseAlarmRate`. */
  readonly threshold: number;
  /** What `restoreDetector` needs: a copy of the held-out signals. */
  readonly state: Record<string, Float64Array>;
  /** How extreme the held-out rows are, rising. A score is the share of these that lie below a row's own. */
  readonly extremes: Float64Array;
  /** `FEW_HELD_OUT_ROWS` if they are too few to keep to the false-alarm rate. */
  readonly warnings: readonly Warning[];
}

/**
 * Learns what the signals look like on familiar rows that the model was not trained on. A row is as strange as its most
 * extreme signal, by rank (Tippett, 1931), so units do not matter and any one signal can raise the alarm: an adversarial
 * input may have low entropy and high mutual information. That extreme is ranked again among the held-out rows' own,
 * which keeps the false-alarm rate however the signals depend on each other.
 */
export function fitDetector(heldOut: Signals, options: DetectorOptions = {}): Detector {
  return buildDetector(heldOut, "heldOut", options);
}

/** The detector whose `state` this is. The false-alarm rate is not part of the state, and may be set anew. */
export function restoreDetector(state: Signals, options: DetectorOptions = {}): Detector {
  return buildDetector(state, "state", options);
}

function buildDetector(heldOut: Signals, input: string, options: DetectorOptions): Detector {
  checkOptions(options, "falseAlarmRate");
  const { falseAlarmRate = 0.05 } = options;
  const threshold = 1 - checkOption("falseAlarmRate", falseAlarmRate, "fraction");
  const names = Object.keys(heldOut ?? {});
  if (names.length === 0)
    throw new InputError("NO_SIGNALS", `${input} has no signal. Give named scores, such as { entropy, distance }.`);
  const columns = toColumns(heldOut, names, input);
  const rows = columns[0]!.length;
  checkNotEmpty(`${input}.${names[0]}`, rows);

  const sorted = columns.map((column) => column.slice().sort());
  const extremes = mostExtreme(sorted, columns, 1).sort();
  const score = (signals: Signals): Float64Array =>
    mostExtreme(sorted, toColumns(signals, names, "signals"), 0).map((extreme) => countBelow(extremes, extreme) / rows);

  const needed = Math.ceil(1 / falseAlarmRate) - 1;
  const message = `A false-alarm rate of ${falseAlarmRate} needs ${needed} held-out rows, but has ${rows}. Expect more false alarms, or hold out more rows.`;
  return {
    score,
    flag: (signals) => Array.from(score(signals), (value) => value > threshold),
    threshold,
    extremes,
    state: Object.fromEntries(names.map((name, at) => [name, columns[at]!])),
    warnings: rows < needed ? [{ code: "FEW_HELD_OUT_ROWS", message }] : [],
  };
}

function mostExtreme(sorted: readonly Float64Array[], signals: readonly Float64Array[], own: 0 | 1): Float64Array {
  const most = new Float64Array(signals[0]!.length).fill(-Infinity);
  for (let at = 0; at < signals.length; at++)
    for (let row = 0; row < most.length; row++)
      most[row] = Math.max(most[row]!, extremity(sorted[at]!, signals[at]![row]!, own));
  return most;
}

/**
 * Minus the number of held-out values that reach `value`; past them all, the excess as a share of their range.
 * `own` is 1 for a held-out value, which is then compared with the others only, as a new value would be.
 */
function extremity(sorted: Float64Array, value: number, own: 0 | 1): number {
  const reaching = sorted.length - own - countBelow(sorted, value);
  if (reaching > 0 || sorted.length === own) return -reaching;
  return (value / 2 - sorted.at(-1 - own)! / 2) / (sorted.at(-1)! / 2 - sorted[0]! / 2);
}

function toColumns(signals: Signals, names: readonly string[], input: string): Float64Array[] {
  const columns: Float64Array[] = [];
  for (const name of names) {
    const signal = signals?.[name];
    if (signal === undefined)
      throw new InputError("MISSING_SIGNAL", `${input} has no ${name}. Give each of: ${names.join(", ")}.`);
    const like = columns[0] && { name: `${input}.${names[0]}`, rows: columns[0].length };
    columns.push(toVector(signal, `${input}.${name}`, like));
  }
  return columns;
}
