import { stopGradient, type Tensors, tf } from "@shiftwise/backend";
import { type AnyMatrixLike, InputError, type Matrix, toAnyMatrix } from "@shiftwise/core";
import {
  type Arrays,
  asMixture,
  createModel,
  type Model,
  type OwnParameters,
  readBack,
  type Term,
  type TermContext,
  toTensors,
  within,
} from "@shiftwise/nn";
import { acquisitionScores, regressionUncertainty } from "@shiftwise/uncertainty";
import { criticScore } from "../unlabelled/critic.js";
import { dann, type DannOptions } from "../unlabelled/dann.js";
import { rawFeatures, rowWeights, unitScales } from "../unlabelled/features.js";

/** How far each step moves the kept mean and scale of the features toward the batch's. */
const TRACKING_RATE = 0.05;
/** Bounds the critic's odds at 100 to 1, so that one strange row cannot outweigh all uncertainty. */
const MAX_LOG_ODDS = Math.log(100);
const FEATURE_DRAWS = 8;

/**
 * The training term of active adversarial adaptation (Su et al., 2020): `dann`, with the rows of `labelledTarget` on
 * the source's side. The fitted model keeps the critic, for `aadaScores`.
 */
export function aada(options: DannOptions = {}): Term {
  const term = dann(options);
  return {
    ...term,
    name: "aada",
    spec: { ...term.spec, kind: "aada" },
    loss: (context) => term.loss(joinLabelled(context)),
    own: keepingScales(term.own!),
  };
}

/** A context whose source is all labelled rows, as far as features and weights go. */
function joinLabelled(context: TermContext): TermContext {
  const { batch, outputs } = context;
  if (!batch.labelledTarget) return context;
  const names = ["source", "labelledTarget"] as const;
  const weights = tf.concat(names.map((name) => rowWeights(batch[name]!)));
  const features = tf.concat(names.map((name) => outputs(name).features));
  return {
    ...context,
    batch: { ...batch, source: { ...batch.source, weights } },
    outputs: (name) => (name === "source" ? { ...outputs(name), features } : outputs(name)),
  };
}

/** The critic sees features standardised on each batch. Running means of those scales let it judge one row alone. */
function keepingScales(critic: OwnParameters): OwnParameters {
  const scalesOf = (context: TermContext): Tensors => {
    const { centre, scale } = unitScales(rawFeatures(context));
    return { featureCentre: stopGradient(centre), featureScale: stopGradient(scale) };
  };
  return {
    ...critic,
    init: (context) => ({ ...critic.init(joinLabelled(context)), ...scalesOf(joinLabelled(context)) }),
    loss(context) {
      const joined = joinLabelled(context);
      const gaps = Object.entries(scalesOf(joined)).map(([name, now]) => context.params[name]!.sub(now).square().sum());
      return critic.loss(joined).add(tf.addN(gaps).div(2));
    },
    optimiser: {
      ...critic.optimiser,
      update(params, gradients, state, clock) {
        const moved = critic.optimiser.update(params, gradients, state, clock);
        const track = (name: string): Tensors => ({ [name]: params[name]!.sub(gradients[name]!.mul(TRACKING_RATE)) });
        return { ...moved, params: { ...moved.params, ...track("featureCentre"), ...track("featureScale") } };
      },
    },
  };
}

export interface AadaScores {
  /** `diversity × uncertainty`: label the highest first. */
  readonly scores: Float64Array;
  /** The critic's odds that a row is one of the unlabelled target's: (1 − D) / D. */
  readonly diversity: Float64Array;
  /** The entropy of the class probabilities, or for regression the standard deviation of the mean over the posterior. */
  readonly uncertainty: Float64Array;
}

function keptCritic(terms: Arrays): Arrays | undefined {
  const marker = Object.keys(terms).find((name) => name.endsWith("/featureCentre"));
  return marker === undefined ? undefined : within(marker.split("/")[0]!, terms);
}

/** Whether a model was fitted with `aada`, and so can be given to `aadaScores`. */
export function hasAadaCritic({ members }: Model): boolean {
  return keptCritic(members[0]!.terms) !== undefined;
}

/** The acquisition score of each row, from a model that was fitted with `aada`. No row's score depends on another. */
export async function aadaScores(model: Model, pool: AnyMatrixLike): Promise<AadaScores> {
  if (!hasAadaCritic(model))
    throw new InputError("BAD_MODEL", "This model keeps no critic to score rows with. Fit it with the term aada().");
  const { task } = model.architecture.likelihood;
  if (task === "regression" && model.posterior.pointMasses && model.members.length === 1)
    throw new InputError(
      "NO_DRAWS",
      "A single regression network has no doubt to rank rows by. Fit it with a posterior such as meanField().",
    );
  const x = toAnyMatrix(pool, "pool");
  const diversity = new Float64Array(x.rows);
  if (x.rows === 0) return { scores: diversity, diversity, uncertainty: diversity };

  // Each member has a critic of its own, which knows that member's features only.
  for (const member of model.members) {
    const alone = createModel({ ...model, members: [member] }, { compile: false });
    const logOdds = await targetLogOdds(keptCritic(member.terms)!, await alone.features(x, { draws: FEATURE_DRAWS }));
    for (let row = 0; row < x.rows; row++) diversity[row]! += Math.exp(logOdds[row]!) / model.members.length;
  }
  const draws = await model.sample(x);
  const uncertainty =
    task === "classification"
      ? acquisitionScores(draws.means, "entropy")
      : rowNorms(regressionUncertainty(asMixture(draws)).epistemicVariance, x.rows);
  return { scores: diversity.map((odds, row) => odds * uncertainty[row]!), diversity, uncertainty };
}

async function targetLogOdds(critic: Arrays, { rows, cols, data }: Matrix): Promise<ArrayLike<number>> {
  const { logOdds } = await readBack(() => {
    const params = toTensors(critic);
    const features = tf.tensor2d(Float32Array.from(data), [rows, cols]);
    const standardised = features.sub(params.featureCentre!).div(params.featureScale!);
    return { logOdds: criticScore(params, standardised).neg().clipByValue(-MAX_LOG_ODDS, MAX_LOG_ODDS) };
  });
  return logOdds!.data;
}

/** From `[rows, columns]` variances to each row's standard deviation over all its label columns. */
function rowNorms(variances: Float64Array, rows: number): Float64Array {
  const width = variances.length / rows;
  return Float64Array.from({ length: rows }, (_, row) =>
    Math.sqrt(variances.subarray(row * width, (row + 1) * width).reduce((sum, variance) => sum + variance)),
  );
}
