// Online conformal calibration by quantile tracking, with an integrator (Angelopoulos et al., 2023). Each miss widens the
// intervals or sets, and each hit narrows them by a ninth as much. Steps are in the logarithm, so they need no unit.
import { groupRows, upTo } from "@shiftwise/core/statistics";
import { inSeenDomain, type ModelParts, pickEncoded, predictRows } from "@shiftwise/model/parts";
import { NOMINAL } from "../calibration/evidence.js";
import { NEAR_TIE } from "../calibration/thresholds.js";
import { type NewRows, pickNew } from "./new-rows.js";

const MISSES = 1 - NOMINAL.coverage;
/** A miss moves a width by `most`, or by less where all of a batch's rows together would move it by over `batch`. */
const STEP = { most: 0.03, batch: 6, forSets: 4 };
/** Misses beyond the aim are made up over so many batches, and at least so many rows. The aim moves by at most `most`. */
const DEBT = { batches: 3, rows: 300, most: 0.08, largest: 0.16 };
/** The width is set anew after each so many rows, and no more often than `steps` times in a batch. */
const SLICE = { rows: 10, steps: 200 };
const STRETCH = { least: 0.05, most: 50 };

/** One quantity that is tracked: the coverage of all rows or, under class-wise sets, of one class's. */
interface Track {
  readonly has: (label: number) => boolean;
  readonly sets?: "marginal";
  readonly step: number;
  /** The model with this quantity's intervals or sets wider by a factor. */
  widened(model: ModelParts, factor: number, byAge: number): ModelParts;
}

const AMOUNTS: Track = {
  has: () => true,
  step: 1,
  // Each part of the doubt moves as far as it set these widths. So young rows do not undo what is known of old ones.
  widened(model, wanted, byAge) {
    const { stretch, lowerStretch, drift, ageing } = model.calibration;
    const factor = Math.max(STRETCH.least / stretch, Math.min(STRETCH.most / stretch, wanted ** (1 - byAge)));
    const calibration = {
      ...{ ...model.calibration, stretch: factor * stretch, drift: factor * drift },
      lowerStretch: lowerStretch && factor * lowerStretch,
      ageing: ageing && { first: factor ** 2 * ageing.first, rate: wanted ** (2 * byAge) * ageing.rate },
    };
    return {
      ...model,
      calibration,
      domains: model.domains && { ...model.domains, drift: factor * model.domains.drift },
    };
  },
};

/** The likeliest class is in every set, which may cover more than the aim. The thresholds then stop rising. */
function lowered(thresholds: readonly number[], wanted: number): number[] {
  const nominal = thresholds[Math.ceil(NOMINAL.coverage * (thresholds.length - 1) - 1e-9)]!;
  const factor = Math.max(wanted, Math.min(1, nominal > 0 ? nominal / NEAR_TIE : 1));
  return thresholds.map((each) => Number(Math.min(Math.max(each, NEAR_TIE), each / factor).toPrecision(4)));
}

function tracksOf({ labels, calibration: { classThresholds = [] } }: ModelParts): Track[] {
  if (labels.task === "regression") return [AMOUNTS];
  const changed = (model: ModelParts, change: Partial<ModelParts["calibration"]>): ModelParts => ({
    ...model,
    calibration: { ...model.calibration, ...change },
  });
  const ofAll: Track = {
    ...{ has: () => true, sets: "marginal", step: STEP.forSets },
    widened(model, factor) {
      const { thresholds } = model.calibration;
      return changed(model, { thresholds: thresholds && lowered(thresholds, factor) });
    },
  };
  const ofClasses = classThresholds.map((_, at): Track => ({
    ...{ has: (label) => label === at, step: STEP.forSets },
    widened(model, factor) {
      const all = model.calibration.classThresholds!;
      return changed(model, { classThresholds: all.with(at, lowered(all[at]!, factor)) });
    },
  }));
  return [ofAll, ...ofClasses];
}

/** For each row, 1 if its label lies outside its interval or set. */
export function missesOf(model: ModelParts, rows: NewRows, sets?: "marginal"): Float64Array {
  const misses = new Float64Array(rows.y.length);
  for (const own of groupRows(rows.places)) {
    const place = rows.places[own[0]!]!;
    const predicted = predictRows(place < 0 ? model : inSeenDomain(model, place), pickEncoded(rows, own), { sets });
    own.forEach((row, at) => {
      const label = rows.y[row]!;
      misses[row] = Number(
        predicted.task === "regression"
          ? label < predicted.lower[at]! || label > predicted.upper[at]!
          : !predicted.set[at]!.includes(predicted.classes[label]!),
      );
    });
  }
  return misses;
}

const rowsIn = ({ has }: Track, { y }: NewRows): number[] => upTo(y.length).filter((row) => has(y[row]!));
const payback = (rows: number): number => Math.max(DEBT.rows, DEBT.batches * rows);

/** The debts once these rows have been predicted by the model as it was in use. */
export function debtsAfter(model: ModelParts, rows: NewRows, debts: readonly number[]): number[] {
  return tracksOf(model).map((own, at) => {
    const mine = rowsIn(own, rows);
    const debt = missesOf(model, pickNew(rows, mine), own.sets).reduce(
      (sum, miss) => sum + miss - MISSES,
      debts[at] ?? 0,
    );
    // A debt that could not be made up soon would keep the aim at its end for long after.
    const most = Math.max(Math.abs(debts[at] ?? 0), DEBT.largest * payback(mine.length));
    return Number(Math.max(-most, Math.min(most, debt)).toFixed(2));
  });
}

interface Tracking {
  readonly debts: readonly number[];
  /** The largest factor by which intervals or sets may grow. */
  readonly most: number;
  /** The share of these rows' variance that grows with their age. */
  readonly byAge: number;
}

/** The model after its intervals or sets have met these rows in turn. */
export function track(start: ModelParts, rows: NewRows, { debts, most, byAge }: Tracking): ModelParts {
  return tracksOf(start).reduce((first, own, at) => {
    const mine = rowsIn(own, rows);
    const aim = MISSES - Math.max(-DEBT.most, Math.min(DEBT.most, debts[at]! / payback(mine.length)));
    const step = own.step * Math.min(STEP.most, STEP.batch / mine.length);
    const size = Math.max(SLICE.rows, Math.ceil(mine.length / SLICE.steps));
    let [model, grown] = [first, 0];
    for (let from = 0; from < mine.length; from += size) {
      const misses = missesOf(model, pickNew(rows, mine.slice(from, from + size)), own.sets);
      const move = Math.min(Math.log(most) - grown, step * misses.reduce((sum, miss) => sum + miss - aim, 0));
      [model, grown] = [own.widened(model, Math.exp(move), byAge), grown + move];
    }
    return model;
  }, start);
}
