// Methods against their absence. Feature augmentation is compared in shallow.test.ts.
import { createKey, randomStream, toRows } from "@shiftwise/core";
import { priorShift } from "@shiftwise/datasets";
import { expect, test } from "vitest";
import { fitClassifier } from "../src/index.js";
import { bbse, correctForShares, em } from "../src/label-shift/index.js";
import { fitHfa, fitJcpot, fitSvm, fitTransport, predictJcpot, predictSvm } from "../src/shallow/index.js";

const likeliest = (probabilities) => toRows(probabilities).map((row) => row.indexOf(Math.max(...row)));
const errorOf = (labels, y) => y.filter((label, row) => label !== labels[row]).length / y.length;
const linearError = (training, { x, y }) =>
  errorOf(likeliest(fitClassifier(training, { kind: "linear" }).probabilities(x)), y);

/** So many rows of each class, with unit noise around `centreOf(label)`. */
function classes(seed, counts, centreOf) {
  const random = randomStream(createKey(seed));
  const y = counts.flatMap((count, label) => Array(count).fill(label));
  return { x: y.map((label) => centreOf(label).map((cell) => cell + random.normal())), y };
}

test.each(["exact", "entropic", "groupLasso", "classSparse"])("the %s transport plan undoes an offset", (plan) => {
  const source = classes(1, [40, 40], (label) => [4 * label, 0]);
  const target = classes(2, [40, 40], (label) => [4 * label + 4, 2]);
  const { moved } = fitTransport({ source, target: { x: target.x } }, { plan });
  expect(linearError({ x: moved, y: source.y }, target)).toBeLessThan(linearError(source, target) / 3);
});

test("JCPOT beats the pooled sources where the target's common class is their rare one", () => {
  const centreOf = (label) => [2.5 * label, 0];
  const sources = [classes(1, [180, 20], centreOf), classes(2, [170, 30], centreOf)];
  const target = classes(3, [30, 170], centreOf);
  const pooled = { x: sources.flatMap(({ x }) => x), y: sources.flatMap(({ y }) => y) };
  const { labels } = predictJcpot(fitJcpot({ sources, target: { x: target.x } }), target.x);
  expect(errorOf(labels, target.y)).toBeLessThan(0.5 * linearError(pooled, target));
});

test.each(Object.entries({ bbse, em }))("correcting by the shares that %s finds halves the error", (_, estimate) => {
  const { source, target, truth } = priorShift({
    rows: 2000,
    sourceShares: [0.9, 0.1],
    targetShares: [0.1, 0.9],
    seed: 1,
  });
  const predict = ({ x }) => toRows(x).map((row) => truth.probabilities(row, "source"));
  const probabilities = predict(target);
  const shares = estimate({ source: { probabilities: predict(source), labels: source.y }, target: { probabilities } });
  const plain = errorOf(
    probabilities.map(([, one]) => Math.round(one)),
    target.y,
  );
  expect(errorOf(likeliest(correctForShares(probabilities, shares)), target.y)).toBeLessThan(0.5 * plain);
});

// At its optimum HFA shares only the bias with the source, so that is the one thing that it can gain.
test.each(["alternating", "closedForm"])(
  "%s HFA takes the boundary from the source where two target labels misplace it",
  (solver) => {
    const source = {
      x: [
        [-1, 0],
        [-1, 1],
        [1, 0],
        [1, 1],
      ],
      y: [0, 0, 1, 1],
    };
    const target = { x: [-1, 7], y: [0, 1] };
    const scored = classes(1, [100, 100], (label) => [4 * label - 2]);
    const error = (fit) => errorOf(predictSvm(fit, scored.x).labels, scored.y);
    // The plain SVM gets the cost that HFA's default budget implies.
    expect(error(fitSvm(target, { kernel: "linear", cost: 101 }))).toBeGreaterThan(0.35);
    expect(error(fitHfa({ source, target }, { kernel: "linear", solver }))).toBeLessThan(0.1);
  },
);
