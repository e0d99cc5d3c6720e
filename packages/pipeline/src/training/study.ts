import { deriveKey } from "@shiftwise/core";
import { effectiveSampleSize } from "@shiftwise/shift/density-ratio";
import type { TableData } from "../inputs/rows.js";
import { isMonotone } from "../rules/bind.js";
import { mean } from "../statistics.js";
import { type Blend, blendModels, blendOutcomes, centreOf, chooseBlend, NO_BLEND } from "./blend.js";
import { domainFolds, type Fold, LEAST_ROWS, randomFolds, standInFold } from "./folds.js";
import type { Outcome } from "./outcomes.js";
import type { Job, Settings } from "./recipe.js";
import { moveToward, tiltedWeights } from "./toward.js";
import { type Attempt, attempts, type Trainer, type Trials } from "./trials.js";

/** The ways in which the source is cut. */
export interface Folds {
  readonly random: readonly Fold[];
  /** Held-out domains, or else a stand-in for the target, or none. */
  readonly shifted: readonly Fold[];
  /** Those that choose between models. */
  readonly judging: readonly Fold[];
  readonly kind: "domains" | "stand-in" | "random";
  /** For a stand-in: how many times further the target lies from the source than it does from the rest. */
  readonly further: number;
}

export function cutFolds({ data: { source, target }, relevance, key }: Trials, isShifted: boolean): Folds {
  const worth = relevance && effectiveSampleSize(relevance) / relevance.length;
  const random = randomFolds(source.x.rows, deriveKey(key, "folds"), worth, source.groups);
  const domains = source.domains ? domainFolds(source.domains, key) : [];
  if (domains.length > 1) return { random, shifted: domains, judging: domains, kind: "domains", further: 1 };
  const unshifted: Folds = { random, shifted: [], judging: random, kind: "random", further: 1 };
  if (!target || !isShifted) return unshifted;

  const { along, length } = moveToward(source.x, target.x);
  const [fold] = standInFold(along, key, source.groups);
  if (!fold) return unshifted;
  const centre = (some: Int32Array): number => mean(Float64Array.from(some, (row) => along[row]!));
  const further = length / (centre(fold.heldOut) - centre(fold.kept));
  return {
    random,
    shifted: [fold],
    judging: [...random, fold],
    kind: "stand-in",
    further: Number.isFinite(further) ? further : 1,
  };
}

/** A way to fit, with what it made of held-out rows under the rules. */
export interface Studied {
  readonly train: Trainer;
  readonly blend: Blend;
  readonly random: readonly Outcome[];
  readonly shifted: readonly Outcome[];
}

export async function withoutBlending(
  train: Trainer,
  attempt: Attempt,
  settings: Settings,
  folds: Folds,
): Promise<Studied> {
  const [random, shifted] = await Promise.all([
    attempt(settings, folds.random, "trial"),
    attempt(settings, folds.shifted, "trial"),
  ]);
  return { train, blend: NO_BLEND, random, shifted };
}

/** With the `map` posterior's factor of 3, this is the plain prior. */
const LINE: Settings = { hidden: [], klWeight: 1 / 3, noise: "constant" };
const LINE_STEPS = 1000;
/** Under shift, the prior on each slope has at least this precision for each row. */
const RIDGE = 0.1;

/**
 * A line cannot fit everywhere, so it is fitted where the target is (Shimodaira, 2000). Its slopes are held down too:
 * columns that move together get large opposed ones, which no longer cancel once those columns part.
 */
function forTarget(data: TableData): [TableData, Settings] {
  const { source, target } = data;
  const weights = source.weights ?? tiltedWeights(moveToward(source.x, target!.x));
  const klWeight = LINE.klWeight * Math.max(1, (RIDGE * source.x.rows) / source.x.cols);
  return [
    { ...data, source: { ...source, weights } },
    { ...LINE, klWeight },
  ];
}

/** A line cannot keep a limit, and an average in log-odds need not keep a gap closed. */
export const mayBlend = ({ rules }: Job, folds: Folds): boolean =>
  rules.every((rule) => isMonotone(rule) || rule.kind === "ignore") &&
  folds.judging.length > 0 &&
  folds.judging[0]!.kept.length >= LEAST_ROWS;

/** Averages a network with a linear model under the same rules, as far as the held-out rows allow. */
export async function withBlending(
  network: { readonly train: Trainer; readonly attempt: Attempt; readonly settings: Settings },
  { trials, folds, job, hasSubjects }: { trials: Trials; folds: Folds; job: Job; hasSubjects: boolean },
): Promise<Studied & { readonly alone: Record<"network" | "line" | "blend", Outcome[]> }> {
  const attemptLine = attempts({ ...trials, steps: LINE_STEPS }, "line");
  const { y, weights } = trials.data.source;
  const centre = centreOf(y, job.classes, weights);
  network.attempt.foresee("sure", network.settings, folds.random, "trial");
  attemptLine.foresee("maybe", LINE, folds.random, "trial");
  const [networks, lines] = await Promise.all([
    network.attempt(network.settings, folds.judging, "trial"),
    attemptLine(LINE, folds.judging, "trial"),
  ]);
  const { source } = trials.data;
  const domains = new Set(folds.kind === "domains" ? source.domains : hasSubjects ? source.groups : []).size;
  const blend = chooseBlend((each) => blendOutcomes(networks, lines, centre, each), domains);

  const blended = async (some: readonly Fold[], how: Blend): Promise<Outcome[]> =>
    blendOutcomes(
      await network.attempt(network.settings, some, "trial"),
      how.linear > 0 ? await attemptLine(LINE, some, "trial") : [],
      centre,
      how,
    );
  return {
    blend,
    // The noise is judged with full trust: what shrinking costs at home is no noise.
    random: await blended(folds.random, hasSubjects ? blend : { ...blend, trust: 1 }),
    shifted: await blended(folds.shifted, blend),
    alone: { network: networks, line: lines, blend: await blended(folds.judging, blend) },
    async train(data, run) {
      const [rows, settings] = folds.kind === "stand-in" && job.task === "regression" ? forTarget(data) : [data, LINE];
      const lineRun = { ...run, onProgress: undefined, settings, steps: LINE_STEPS };
      const [line, model] = await Promise.all([
        blend.linear > 0 ? trials.fits.train({ recipe: "line", data: rows, run: lineRun }) : undefined,
        network.train(data, run),
      ]);
      return blendModels(model, line, centre, blend);
    },
  };
}
