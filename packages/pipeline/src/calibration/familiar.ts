import { deriveKey, type Key, takeRows } from "@shiftwise/core";
import { type Detector, fitDetector } from "@shiftwise/uncertainty";
import { asEncoded } from "../inputs/encode.js";
import { joinRows, pickRows, type TableData } from "../inputs/rows.js";
import type { Predictor, TableModelParts } from "../parts.js";
import { type Familiarity, fitFamiliarity, inheritFamiliarity } from "../prediction/familiarity.js";
import { predictRows } from "../prediction/predict.js";
import type { RuledRows } from "../rules/columns.js";
import { atShare, joined, upTo } from "../statistics.js";
import { randomFolds } from "../training/folds.js";

const KNOWN_ROWS = 100_000;
/** Fewer new rows than this cannot say where the data lies, and an earlier model's knowledge makes up the rest. */
const OWN_ROWS = 100;

export interface Surroundings {
  readonly familiarity: Familiarity;
  /** Gives the detector of unfamiliar rows, once the model is calibrated. */
  readonly detectorFor: (predictor: Predictor) => Promise<Detector>;
}

/** Where the training rows lie. `copies` has each source row's group of copies. */
export function findSurroundings(
  { labels, rules }: Pick<Predictor, "labels" | "rules">,
  {
    data,
    copies,
    parent,
  }: { readonly data: TableData; readonly copies?: Float64Array; readonly parent?: TableModelParts },
  key: Key,
): Surroundings {
  const known = joinRows(data.source, data.labelledTarget === data.source ? undefined : data.labelledTarget);
  const about = { features: data.features, rules, task: labels.task };
  const signalsOf = async (predictor: Predictor, rows: RuledRows): ReturnType<typeof predictRows> =>
    predictRows(predictor, asEncoded(rows));
  if (parent && known.x.rows < OWN_ROWS) {
    // The earlier model's other signals were of another network.
    const earlier = parent.detector.state.distance!.toSorted();
    const count = Math.min(earlier.length, OWN_ROWS - known.x.rows);
    const padding = upTo(count).map((at) => atShare(earlier, (at + 1) / count));
    return {
      familiarity: inheritFamiliarity(parent.familiarity, known.x, about),
      detectorFor: async (predictor) =>
        fitDetector({ distance: joined([padding, (await signalsOf(predictor, known)).signals.distance!]) }),
    };
  }

  const groups = data.source.groups && Float64Array.from(upTo(known.x.rows), (row) => data.source.groups![row] ?? row);
  const [fold] = randomFolds(known.x.rows, deriveKey(key, "folds"), 1, groups);
  const spare = fold ? pickRows(known, fold.heldOut) : known;
  // A centre of ten copies would be that row.
  const kept = Array.from(fold?.kept ?? upTo(known.x.rows)).filter((row) => (copies?.[row] ?? row) === row);
  const rows = { kept: takeRows(known.x, kept.slice(0, KNOWN_ROWS)), heldOut: spare.x };
  return {
    familiarity: fitFamiliarity(rows, about, deriveKey(key, "distance")),
    detectorFor: async (predictor) => fitDetector((await signalsOf(predictor, spare)).signals),
  };
}
