// What sets each source domain apart, as a mixed-effects model on top of the blend (Laird and Ware, 1982). A domain's vector z
// holds its own level and slopes. Each is pooled towards the rest as far as the domain's rows are few and domains are alike.
import { deriveKey, type Feature, type Key } from "@shiftwise/core";
import { groupRows, joined, mean, upTo } from "@shiftwise/core/statistics";
import { type CalibratedFit, type SeenDomains, termReader } from "@shiftwise/model/parts";
import { type LabelledRows, sampleRows, weightsOf } from "../data/rows.js";
import type { Setup } from "../learners/learner.js";
import { outcomeOf } from "../scoring/outcomes.js";
import { type Basis, basisFor, onTerms } from "./basis.js";
import { changeScaleOf } from "./change-scale.js";
import type { Readings } from "./readings.js";
import { directionsOf } from "./freedom.js";
import { contentsOf, toWeights } from "./stored.js";

/** `cells` are rows × features × outputs. Past that, a sample of the rows is used. */
const MOST = { cells: 1e7, leastRows: 2000, typicalRows: 128 };
const SWEEPS = 6;
const LEAST_LEFT = 0.01;
/** Domains are taken to differ in a term from these nats of evidence on, and from more if there are many slopes to choose among. */
const CLEAR = 3;
/** The spreads between domains that are tried, in large changes. */
const SPREADS = upTo(14).map((at) => 0.025 * 1.6 ** at);

/** For each domain and output, what its rows say of one weight: `pulls / precisions`, with that precision. */
interface Evidence {
  readonly pulls: Float64Array;
  readonly precisions: Float64Array;
}

/** The likeliest variance between domains, and its lead in nats over none. */
function varianceBetween({ pulls, precisions }: Evidence, unit: number): { variance: number; nats: number } {
  return SPREADS.map((spread) => {
    const variance = (spread * unit) ** 2;
    const natsOf = (pull: number, at: number): number =>
      (variance * pull ** 2) / (1 + variance * precisions[at]!) - Math.log1p(variance * precisions[at]!);
    return { variance, nats: pulls.reduce((sum, pull, at) => sum + natsOf(pull, at) / 2, 0) };
  }).reduce((best, next) => (next.nats > best.nats ? next : best));
}

export interface DomainRows {
  /** With their `domains`. */
  readonly rows: LabelledRows;
  readonly features: readonly Feature[];
  /** By id, as `groupCells` reads them. */
  readonly names: readonly string[];
}

export interface DomainEffects extends Omit<SeenDomains, "drift"> {
  /** Whether domains differ in their level, and the columns in whose effects they do. */
  readonly hasLevels: boolean;
  readonly columns: readonly string[];
}

/** `[terms][rows]`, centred and scaled to vary by about 1. */
function columnsOf({ terms, stored, centres, columns }: Basis, x: LabelledRows["x"]): Float32Array[] {
  const [valuesOf, all] = [termReader(stored, x), terms.map(() => new Float32Array(x.rows))];
  for (let row = 0; row < x.rows; row++)
    valuesOf(row).forEach(
      (value, term) => (all[term]![row] = term && (value - centres[term]!) * terms[term]!.scale * Math.sqrt(columns)),
    );
  all[0]!.fill(1);
  return all;
}

/** Each term in turn is fitted to what the others leave. It gives nothing if the domains do not clearly differ. */
export function learnDomains(
  model: CalibratedFit,
  given: DomainRows,
  setup: Setup,
  key: Key,
): DomainEffects | undefined {
  const { features, names } = given;
  const { width } = model.fitted;
  const most = Math.max(MOST.leastRows, Math.floor(MOST.cells / features.length / width));
  const rows = sampleRows(given.rows, most, key);
  const scale = changeScaleOf(model, sampleRows(rows, MOST.typicalRows, deriveKey(key, "typical")).x);
  const basis = basisFor(
    rows.x,
    features,
    directionsOf(setup, features).map((sign) => (sign === 0 ? 0 : NaN)),
  );
  const [columns, observed, ids] = [
    columnsOf(basis, rows.x),
    scale.observe(outcomeOf(model.fitted, rows, setup.rules)),
    rows.domains!,
  ];
  const { outputs } = scale;
  const say = sayOf(rows);
  const changes = upTo(outputs).map(() => new Float64Array(ids.length));
  // For each term, the `[domains, outputs]` means and variances.
  const weights = columns.map(() => new Float64Array(names.length * outputs));
  const doubts = weights.map((own) => own.slice());

  function refit(term: number, readings: readonly Readings[], noise: number): void {
    const [values, own] = [columns[term]!, weights[term]!];
    const [pulls, precisions] = [own.map(() => 0), own.map(() => 0)];
    readings.forEach(({ values: read, variances }, output) => {
      const changed = changes[output]!;
      for (let row = 0; row < ids.length; row++) {
        const [at, precision] = [ids[row]! * outputs + output, (values[row]! * say[row]!) / (noise * variances[row]!)];
        pulls[at]! += precision * (read[row]! - changed[row]! + values[row]! * own[at]!);
        precisions[at]! += precision * values[row]!;
      }
    });
    const { variance, nats } = varianceBetween({ pulls, precisions }, scale.unit);
    const isClear = nats > CLEAR + (term && Math.log(columns.length));
    doubts[term] = precisions.map((precision) => Number(isClear) / (precision + 1 / variance));
    // Classes step side by side, so each goes only part of the way.
    const steps = own.map((old, at) =>
      isClear ? (outputs > 1 ? 0.6 : 1) * (pulls[at]! / (precisions[at]! + 1 / variance) - old) : -old,
    );
    if (steps.every((step) => step === 0)) return;
    steps.forEach((step, at) => (own[at]! += step));
    changes.forEach((changed, output) =>
      ids.forEach((id, row) => (changed[row]! += values[row]! * steps[id * outputs + output]!)),
    );
  }

  const squaresOf = ([own]: readonly Readings[]): number =>
    mean(
      own!.values.map((value, row) => (value - changes[0]![row]!) ** 2 / own!.variances[row]!),
      say,
    );
  const first = observed.near(changes);
  const [atFirst, perNoise] = [
    squaresOf(first),
    mean(
      first[0]!.variances.map((variance) => 1 / variance),
      say,
    ),
  ];
  // The model's own rows understate its errors, so they show only which share of the held-out ones is left.
  const shareLeft = (readings: readonly Readings[]): number =>
    scale.hasNoise ? Math.max(LEAST_LEFT, Math.min(1, squaresOf(readings) / atFirst || 1)) : 1;
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    const readings = observed.near(changes);
    const noise = shareLeft(readings);
    // The levels settle first, or slopes would stand in for them.
    for (const term of sweep < 2 ? [0] : columns.keys()) refit(term, readings, noise);
  }

  const used = upTo(columns.length).filter((term) => weights[term]!.some((weight) => weight !== 0));
  if (used.length === 0) return undefined;
  const kept = [...new Set([0, ...used])];
  const ofDomain = (domain: number): Float32Array => {
    const byOutput = upTo(outputs).map((output) => {
      const own = Float64Array.from(
        weights,
        (all, term) => all[domain * outputs + output]! * (term ? Math.sqrt(basis.columns) : 1),
      );
      const onRamps = onTerms(basis, own);
      return Float64Array.from(kept, (term) => onRamps[term]!);
    });
    return toWeights(byOutput, scale, width);
  };
  const rampOf = (term: number): Float32Array =>
    basis.stored.ramps.subarray(3 * basis.terms[term]!.ramps[0]! - 3).subarray(0, 3);
  const contents = contentsOf({
    ramps: Float32Array.from(joined(kept.slice(1).map(rampOf))),
    terms: Int32Array.from(kept.flatMap((_, at) => [at, 0, 0])),
    weights: Float32Array.from(joined(upTo(names.length).map(ofDomain))),
    ...{ gain: 1, isFactor: scale.isFactor },
  });
  const changed = kept.slice(1).map((term) => features[basis.terms[term]!.feature!]!.column);
  // A domain's weights are in doubt, and have also been fitted to some of the noise.
  const unknown = names.map((_, domain) => perNoise * doubts.reduce((sum, own) => sum + own[domain * outputs]!, 0));
  const left = shareLeft(observed.near(changes)) + mean(ids.map((id) => unknown[id]!));
  const noiseScales = unknown.map((own) => Number(Math.sqrt(Math.min(1, left + own)).toPrecision(3)));
  return { names, contents, noiseScales, hasLevels: used[0] === 0, columns: [...new Set(changed)] };
}

/** Each row's weight, with a mean of 1, shared among its copies. */
function sayOf(rows: LabelledRows): Float64Array {
  const given = weightsOf(rows);
  const usual = given && mean(given);
  const say = rows.y.map((_, row) => (given ? given[row]! / usual! : 1));
  for (const copies of rows.groups ? groupRows(rows.groups) : []) for (const row of copies) say[row]! /= copies.length;
  return say;
}

/**
 * The effects for a model that has been updated with rows of the domains at these `places`, where −1 is a new one. The update
 * has taken in what those rows' domains have in common, so that is taken off all. Its doubt was measured without any domain.
 */
export function carriedOver({ names, contents }: SeenDomains, places: Float64Array, drift: number): SeenDomains {
  const { shape, data } = contents.tensors.weights!;
  const size = data.length / names.length;
  const common = new Float64Array(size).map((_, at) => mean(places.map((place) => data[place * size + at] ?? 0)));
  const weights = { shape, data: Float32Array.from(data, (weight, at) => weight - common[at % size]!) };
  return {
    names,
    drift,
    noiseScales: names.map(() => 1),
    contents: { ...contents, tensors: { ...contents.tensors, weights } },
  };
}
