// Plain TensorFlow.js's side of the step-time benchmark: the three workloads of src/benchmarks/step-time.ts, run eagerly
// on the wasm backend. Takes the number of steps on images (30), and prints each one's median milliseconds as JSON.
import * as tf from "@tensorflow/tfjs";
import "@tensorflow/tfjs-backend-wasm";

const [IMAGE_STEPS, WARM_UP_STEPS] = [Number(process.argv[2] ?? 30), 3];
/** A small step is mostly JavaScript, which takes some hundreds of runs to be optimised. */
const TABLE_STEPS = 1000;
const [HIDDEN, CLASSES, SIDE, FRAME, TAU] = [[50, 50], 10, 28, 4, 1e4];

await tf.setBackend("wasm");

const inFrame = tf
  .zeros([SIDE - 2 * FRAME, SIDE - 2 * FRAME])
  .pad(Array(2).fill([FRAME, FRAME]), 1)
  .flatten();

/** Each layer's kernel and then its bias. */
function shapesOf(inputs, outputs) {
  const widths = [inputs, ...HIDDEN, outputs];
  return widths.slice(1).flatMap((width, at) => [[widths[at], width], [width]]);
}

/** One flat vector of weights, and the guide's KL from a standard normal. */
function draw({ mean, logScale, factor }) {
  const scale = logScale.exp();
  const weights = mean.add(scale.mul(tf.randomNormal(scale.shape)));
  const kl = scale.square().add(mean.square()).sub(1).div(2).sub(logScale).sum();
  if (!factor) return { weights, kl };
  // TensorFlow.js has no determinant. The capacitance's diagonal stands in for it, which saves this side a little time.
  const whitened = factor.div(scale);
  const diagonal = whitened.matMul(whitened, false, true).mul(tf.eye(factor.shape[0])).sum(1);
  return {
    weights: weights.add(tf.randomNormal([1, factor.shape[0]]).matMul(factor).flatten()),
    kl: kl.add(factor.square().sum().sub(diagonal.log1p().sum()).div(2)),
  };
}

/** The outputs, with each layer's kernel and the hidden layers' values before the ReLU. */
function forward(parts, x) {
  const [kernels, biases] = [0, 1].map((parity) => parts.filter((_, at) => at % 2 === parity));
  const sums = [];
  for (const [at, kernel] of kernels.entries()) sums.push((sums.at(-1)?.relu() ?? x).matMul(kernel).add(biases[at]));
  return { output: sums.pop(), kernels, sums };
}

/** The input gradients are written out by hand, since TensorFlow.js's second derivative of a softmax is wrong. */
function framePenalty({ output, kernels, sums }) {
  const [probabilities, isOn] = [output.softmax(), sums.map((sum) => sum.step())];
  const squares = tf.unstack(tf.eye(CLASSES)).map((oneHot) => {
    const slopes = kernels.reduceRight(
      (after, kernel, at) => after.matMul(kernel, false, true).mul(isOn[at - 1] ?? inFrame),
      oneHot.sub(probabilities),
    );
    return slopes.square().mean(1);
  });
  const phi = tf.addN(squares).div(CLASSES);
  return phi.div(TAU).square().div(2);
}

/** `rows` is the size of the data set that the batch `x` stands for. */
function medianMs(rowLoss, { x, outputs, rows, rank, steps }) {
  const shapes = shapesOf(x.shape[1], outputs);
  const sizes = shapes.map(tf.util.sizeFromShape);
  const size = sizes.reduce((sum, each) => sum + each);
  const guide = {
    mean: tf.variable(tf.randomNormal([size], 0, 0.05)),
    logScale: tf.variable(tf.fill([size], -3)),
    ...(rank && { factor: tf.variable(tf.randomNormal([rank, size], 0, 0.01)) }),
  };
  function loss() {
    const { weights, kl } = draw(guide);
    const parts = weights.split(sizes).map((part, at) => part.reshape(shapes[at]));
    return rowLoss(forward(parts, x)).mean().add(kl.div(rows));
  }
  const optimiser = tf.train.adam(0.01);
  const times = Array.from({ length: WARM_UP_STEPS + steps }, () => {
    const start = performance.now();
    const [value] = tf.tidy(() => optimiser.minimize(loss, true, Object.values(guide)).dataSync());
    if (!Number.isFinite(value)) throw new Error("A step was not finite, so its time proves nothing.");
    return performance.now() - start;
  });
  const sorted = times.slice(WARM_UP_STEPS).sort((first, second) => first - second);
  return Number(sorted[Math.floor(steps / 2)].toFixed(3));
}

const amounts = tf.randomNormal([64, 1]);
const classes = tf.oneHot(tf.randomUniform([256], 0, CLASSES, "int32"), CLASSES).toFloat();
const squaredError = ({ output }) => output.sub(amounts).square().div(2);
const crossEntropy = ({ output }) => output.logSoftmax().mul(classes).sum(1).neg();
const images = { x: tf.randomUniform([256, SIDE * SIDE]), outputs: CLASSES, rows: 60_000, steps: IMAGE_STEPS };
console.log(
  JSON.stringify({
    tableMs: medianMs(squaredError, { x: tf.randomNormal([64, 12]), outputs: 1, rows: 1000, steps: TABLE_STEPS }),
    posteriorMs: medianMs(crossEntropy, { ...images, rank: 10 }),
    priorMs: medianMs(framePenalty, images),
  }),
);
