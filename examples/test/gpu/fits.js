// Short fits that between them use each kind of part. The same file runs under Node and in a page.
import { tf, useBackend } from "@shiftwise/backend";
import { createKey, randomStream } from "@shiftwise/core";
import { bounds, ignore, increasing } from "@shiftwise/domain-losses";
import { categorical, convnet, fit, mlp, obey, sgd } from "@shiftwise/nn";
import { coral, dann, mmd, tat, tlda, wdgrl } from "@shiftwise/transfer/adapt";
import { latentDomain } from "@shiftwise/transfer/latent-domain";
import { dropout, ensemble, laplace, lowRank, meanField, sgld } from "@shiftwise/variational";

const random = randomStream(createKey(1));
const rows = (shift) => Array.from({ length: 16 }, () => Array.from({ length: 16 }, () => shift + random.normal()));
const [x, target] = [rows(0), { x: rows(1) }];
const amounts = { source: { x, y: x.map(([a, b]) => b - a), domains: x.map((_, at) => at % 2) }, target };
const classes = { source: { x, y: x.map(([a]) => Number(a > 0)) }, target };
const images = convnet({ image: { height: 4, width: 4 }, blocks: [{ filters: 2, padding: 1 }] });

export const FITS = {
  "mean-field under rules": [
    amounts,
    { posterior: meanField(), terms: [obey(increasing(0)), obey(bounds({ min: 0 }))] },
  ],
  "low-rank with a critic": [amounts, { posterior: lowRank({ rank: 2 }), terms: [wdgrl()] }],
  "a convnet with dropout under an input-gradient rule": [
    classes,
    { network: images, likelihood: categorical(), posterior: dropout(), terms: [obey(ignore([1]), { tau: 1 })] },
  ],
  "sgld with mmd and coral": [
    amounts,
    { posterior: sgld({ samples: 2 }), terms: [mmd(), coral()], optimiser: undefined },
  ],
  laplace: [classes, { likelihood: categorical(), posterior: laplace() }],
  "an ensemble with dann, tat and tlda": [
    classes,
    { likelihood: categorical(), posterior: ensemble({ members: 2 }), terms: [dann(), tat(), tlda()] },
  ],
  "latent domains": [amounts, latentDomain({ hidden: [4], encoder: [4], dimensions: 2, rowsPerDomain: 8 })],
};

/** The losses and predictions of a fit, how often it waited for the device's values, and how many tensors it left. */
export async function runFit(name, backend) {
  await useBackend(backend);
  const [data, options] = FITS[name];
  const engine = tf.backend();
  const { readSync } = engine;
  const stored = engine.tensorMap ?? engine.texData;
  let readBacks = 0;
  engine.readSync = (dataId) => {
    if (stored && !stored.get(dataId).values) readBacks++;
    return readSync.call(engine, dataId);
  };
  try {
    const before = tf.memory().numTensors;
    const numbers = [];
    // Adam's first steps follow only each gradient's sign, which rounding can flip.
    const common = { network: mlp([4]), optimiser: sgd({ learningRate: 0.01 }), steps: 4, batchSize: 16 };
    const model = await fit(data, { ...common, ...options, onProgress: ({ loss }) => numbers.push(loss) });
    const { mean, probabilities } = await model.predict(target.x, { draws: 2 });
    numbers.push(...(mean ?? probabilities.data));
    return { numbers, readBacks, leaked: tf.memory().numTensors - before };
  } finally {
    engine.readSync = readSync;
  }
}

/** The code of the error with which a fit that overflows ends. */
export function diverge(backend) {
  const options = { network: mlp([4]), optimiser: sgd({ learningRate: 1e30 }), steps: 4, batchSize: 16, backend };
  return fit(amounts, options).then(
    () => "no error",
    ({ code }) => code,
  );
}
