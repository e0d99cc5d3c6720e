import { normal, subkey, type Tensors, tf } from "@shiftwise/backend";
import { deriveKey, type Key } from "@shiftwise/core";
import { frameMask } from "@shiftwise/datasets";
import { ignore, obey } from "@shiftwise/domain-losses";
import { adam, coordinates, fit, type Posterior, type Prior } from "@shiftwise/nn";
import { isotropic, learnedPrior, lowRank, meanField } from "@shiftwise/variational";
import { FRAME_PIXELS, modelOf, type Scores, scoresOf, type Split } from "./decoy-stages.js";

// The two stages of Sam et al. (2024) with none of our changes: the absolute φ, a normal likelihood on it, every weight's
// mean and scale learned, and the whole KL.

/** The settings of a published Pyro walk-through of the paper, which are not the paper's own. None was tuned here. */
export const PLAIN_RECIPE = {
  width: 50,
  baseScale: 10,
  /** For φ as the mean squared gradient over classes and pixels, divided by `phiDivisor`. */
  tau: 10_000,
  phiDivisor: 1000,
  priorEpochs: 20,
  epochs: 10,
  rank: 10,
  learningRate: 0.01,
  draws: 100,
};

const CLASSES = 10;
/** Pyro's default for each weight's first standard deviation. */
const FIRST_SCALE = 0.1;

/**
 * A Gaussian guide as Pyro's automatic guides train it: the means start at a draw from the prior, and Adam moves the
 * weights themselves and the scales through softplus. Ours start small and train in standardised coordinates.
 */
export function pyroGuide(rank: number): Posterior {
  const guide = rank > 0 ? lowRank({ rank }) : meanField();
  return {
    draw: (member, key) => guide.draw(member, key),
    bind(setup) {
      const inference = guide.bind(setup);
      const prior = setup.prior!.over(setup.layout);
      const { origin, unit } = coordinates(setup.layout, prior);
      const standardised = ({ loc, rawScale, shape }: Tensors): Tensors => ({
        loc: loc!.sub(tf.tensor1d(origin)).div(tf.tensor1d(unit)),
        logScale: rawScale!.softplus().div(tf.tensor1d(unit)).log(),
        ...(shape && { shape }),
      });
      // With a rank, the diagonal and the factor each start with half of the variance.
      const scale = rank > 0 ? FIRST_SCALE * Math.SQRT1_2 : FIRST_SCALE;
      return {
        init: (_, key) => ({
          loc: prior.sample(subkey(key, "loc")),
          rawScale: tf.fill([unit.length], Math.log(Math.expm1(scale))),
          ...(rank > 0 && { shape: normal(subkey(key, "shape"), [rank, unit.length]).div(Math.sqrt(rank)) }),
        }),
        sample: (params, key) => inference.sample(standardised(params), key),
        penalty: (params, draw) => inference.penalty(standardised(params), draw),
        toMember: (params) => inference.toMember(standardised(params)),
      };
    },
  };
}

type Recipe = typeof PLAIN_RECIPE;

async function learnPlainPrior({ x, height, width }: Split["train"], recipe: Recipe, key: Key): Promise<Prior> {
  // `ignore` sums the squared gradients, so the mean and the divisor move into τ.
  const tau = recipe.tau * recipe.phiDivisor * CLASSES * x.cols;
  const { architecture, members } = await fit(
    { source: { x } },
    {
      ...modelOf(recipe),
      prior: isotropic({ scale: recipe.baseScale }),
      posterior: pyroGuide(0),
      terms: [obey(ignore({ mask: frameMask(height, width, FRAME_PIXELS) }), { tau, likelihood: "half-normal" })],
      optimiser: adam({ learningRate: recipe.learningRate }),
      epochs: recipe.priorEpochs,
      seed: deriveKey(key, "prior"),
    },
  );
  const { loc, scale } = members[0]!.posterior;
  return learnedPrior(architecture.layout, { loc: loc!.data as Float32Array, scale: scale!.data as Float32Array });
}

export async function runPlainRecipe({ train, test }: Split, recipe: Recipe, key: Key): Promise<Scores> {
  const model = await fit(
    { source: { x: train.x, y: train.y } },
    {
      ...modelOf(recipe),
      prior: await learnPlainPrior(train, recipe, key),
      posterior: pyroGuide(recipe.rank),
      optimiser: adam({ learningRate: recipe.learningRate }),
      epochs: recipe.epochs,
      seed: deriveKey(key, "posterior"),
    },
  );
  return scoresOf(await model.predict(test.x, { draws: recipe.draws }), test);
}
