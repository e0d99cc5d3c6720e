import { deriveKey, type Key, type Matrix, takeRows } from "@shiftwise/core";
import { atShare, joined, upTo } from "@shiftwise/core/statistics";
import {
  asEncoded,
  type BoundRule,
  distanceOf,
  type Familiarity,
  hasShape,
  isIgnoring,
  pickRuled,
  type RuledRows,
} from "@shiftwise/model/parts";
import {
  type Detector,
  type Distance,
  fitDetector,
  fitDistance,
  LEAST_ROWS_PER_CENTRE,
  restoreDistance,
  type Signals,
} from "@shiftwise/uncertainty";
import { randomFolds } from "../data/folds.js";
import { joinRows } from "../data/rows.js";
import type { Problem } from "../methods/problem.js";
import { taskOf } from "../tasks/registry.js";

const KNOWN_ROWS = 100_000;
/** Fewer new rows than this cannot say where the data lies, and an earlier model's knowledge makes up the rest. */
const OWN_ROWS = 100;
/** The share of held-out rows that lie within the reach. */
const REACH_QUANTILE = 0.99;

export interface Surroundings {
  readonly familiarity: Familiarity;
  /** Of unfamiliar rows. */
  readonly detector: Detector;
}

/** The features that count for each of the two distances. */
type Measures = Record<"distance" | "outward", number[]>;

function measuresFor({ setup, encoded }: Problem): Measures {
  function without(leavesOut: (rule: BoundRule) => boolean): number[] {
    const names = new Set(
      setup.rules.flatMap((rule) => (rule.isInput ? [rule.label] : leavesOut(rule) ? rule.columns : [])),
    );
    // The time has a doubt of its own.
    const time = encoded.stats.time?.feature;
    return encoded.data.features.flatMap(({ column }, at) => (names.has(column) || at === time ? [] : [at]));
  }
  const { doubtsShaped } = taskOf(setup);
  return {
    distance: without(isIgnoring),
    outward: without((rule) => isIgnoring(rule) || (!doubtsShaped && hasShape(rule))),
  };
}

function fitFamiliarity(kept: Matrix, heldOut: Matrix, measures: Measures, key: Key): Familiarity {
  // The mean of so few rows would give them away. Zero is the encoder's own centre.
  const rows = kept.rows < LEAST_ROWS_PER_CENTRE ? { ...kept, rows: 1, data: new Float32Array(kept.cols) } : kept;
  const outward = fitDistance(rows, { key, columns: measures.outward });
  const isSame = String(measures.distance) === String(measures.outward);
  return {
    distance: isSame ? outward : fitDistance(rows, { key, columns: measures.distance }),
    outward,
    reach: outward.distance(heldOut).sort()[Math.floor(REACH_QUANTILE * heldOut.rows)]!,
  };
}

/** An earlier model's centres, less the columns that new rules leave out, with a reach that takes in the new rows. */
function inheritFamiliarity(earlier: Familiarity, rows: Matrix, measures: Measures): Familiarity {
  function narrowed(name: keyof Measures): Distance {
    const { used, centres } = earlier[name].state;
    const had = [...used!.data.keys()].filter((feature) => used!.data[feature]);
    const stays = (feature: number): boolean => had.includes(feature) && measures[name].includes(feature);
    const data = Float64Array.from(centres!.data).filter((_, at) => stays(had[at % had.length]!));
    return restoreDistance({
      used: { shape: used!.shape, data: Uint8Array.from(used!.data.keys(), (feature) => Number(stays(feature))) },
      centres: { shape: [centres!.shape[0]!, had.filter(stays).length], data },
    });
  }
  const outward = narrowed("outward");
  return { distance: narrowed("distance"), outward, reach: Math.max(earlier.reach, ...outward.distance(rows)) };
}

/** No cell of a training row is unseen. The model's doubt plays no part, since it is high on ordinary rows too. */
const signalsOn = (familiarity: Familiarity, rows: RuledRows): Signals => ({
  distance: distanceOf(familiarity, "distance", asEncoded(rows)),
  unseen: new Float64Array(rows.x.rows),
});

/** Where the training rows lie. */
export function findSurroundings(problem: Problem): Surroundings {
  const { tables, encoded, start, budget } = problem;
  const { source, labelledTarget } = encoded.data;
  const known = joinRows(source, labelledTarget === source ? undefined : labelledTarget);
  const measures = measuresFor(problem);
  if (start && known.x.rows < OWN_ROWS) {
    const earlier = start.detector.state.distance!.toSorted();
    const count = Math.min(earlier.length, OWN_ROWS - known.x.rows);
    const padding = upTo(count).map((at) => atShare(earlier, (at + 1) / count));
    const familiarity = inheritFamiliarity(start.familiarity, known.x, measures);
    const distance = joined([padding, signalsOn(familiarity, known).distance!]);
    return { familiarity, detector: fitDetector({ distance, unseen: distance.map(() => 0) }) };
  }

  const groups = source.groups && Float64Array.from(upTo(known.x.rows), (row) => source.groups![row] ?? row);
  const [fold] = randomFolds(known.x.rows, deriveKey(budget.key, "folds"), 1, groups);
  const heldOut = fold ? pickRuled(known, fold.heldOut) : known;
  // A centre of ten copies would be that row.
  const kept = Array.from(fold?.kept ?? upTo(known.x.rows)).filter(
    (row) => (tables.groups?.copies?.[row] ?? row) === row,
  );
  const key = deriveKey(budget.key, "distance");
  const own = fitFamiliarity(takeRows(known.x, kept.slice(0, KNOWN_ROWS)), heldOut.x, measures, key);
  // A model that labelled rows have updated knows their surroundings, however few of all the rows they are.
  const reach =
    problem.updates && labelledTarget ? atShare(own.outward.distance(labelledTarget.x).sort(), REACH_QUANTILE) : 0;
  const familiarity = { ...own, reach: Math.max(own.reach, reach) };
  return { familiarity, detector: fitDetector(signalsOn(familiarity, heldOut)) };
}
