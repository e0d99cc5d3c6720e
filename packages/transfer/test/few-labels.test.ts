import { subkey, tensorKey, tf, useBackend, valueAndGradients } from "@shiftwise/backend";
import { createKey, toMatrix, toRows } from "@shiftwise/core";
import { categorical, type DomainLoss, fit, gaussian, mlp, obey, type TermContext } from "@shiftwise/nn";
import { map, meanField, posteriorFromSpec } from "@shiftwise/variational";
import { expect, test } from "vitest";
import {
  aada,
  aadaScores,
  adapters,
  addAdapter,
  balanceLabelled,
  distill,
  fineTune,
  minimaxEntropy,
  mme,
} from "../src/adapt/index.js";
import { curve, reloaded, rmse, rows, side, tilted } from "./support.js";

const likelihood = categorical();
const classes = {
  source: rows(1, 200, side),
  target: { x: rows(2, 200, side, 2).x },
  labelledTarget: rows(3, 6, side, 2),
};

test.each(["map", "mean-field", "low-rank", "dropout", "ensemble", "sgld", "laplace"])(
  "with the posterior %s every method trains compiled beside a rule, and survives saving",
  async (kind) => {
    const posterior = posteriorFromSpec({ kind, members: 2, rank: 2, samples: 2, klWeight: 0.1 });
    const rule = obey((h, x) => h.logits(x).abs().sub(5).relu().sum(1), { tau: 1 });
    const network = mlp([6]);
    const onWarning = ({ message }: { message: string }) => expect.fail(message);
    const common = { network, likelihood, posterior, steps: 20, batchSize: 16, terms: [rule], onWarning };
    const base = await fit(classes, { ...common, terms: [] });
    const joint = adapters(classes, network);
    const cosine = mme(network);
    const terms = [rule, ...cosine.terms, aada(), distill(base, { hints: 1 })];
    for (const model of [
      await fit({ source: classes.labelledTarget }, { ...common, ...fineTune(base, { freeze: 1 }) }),
      await fit({ source: classes.labelledTarget }, { ...common, ...addAdapter(base) }),
      await fit(joint.data, { ...common, network: joint.network }),
      await fit(classes, { ...common, network: cosine.network, terms }),
    ]) {
      const [x, options] = [classes.labelledTarget.x, { draws: 2 }];
      expect(await (await reloaded(model)).predict(x, options)).toEqual(await model.predict(x, options));
    }
  },
  60_000,
);

test("a rule binds the predicting domain's function", async () => {
  const { data, network } = adapters({ source: rows(1, 200, curve), labelledTarget: rows(2, 20, tilted) }, mlp([10]));
  const capped: DomainLoss = (h, x) => h(x).sub(101).relu().sum(1);
  const model = await fit(data, { network, terms: [obey(capped, { tau: 0.01 })], steps: 400 });
  expect(Math.max(...(await model.predict(data.labelledTarget!.x)).mean)).toBeLessThan(101.1);
});

test("minimax entropy has the entropy's slope in the features, and the opposite in the prototypes", async () => {
  await useBackend();
  // Logits (f w, 0): the entropy's slope in z = f w is −z p (1 − p).
  const [f, w] = [2, 0.4];
  const p = 1 / (1 + Math.exp(-f * w));
  const slope = -f * w * p * (1 - p);
  const { value, gradients } = valueAndGradients(
    ({ features, kernel }) =>
      minimaxEntropy().loss({
        h: { task: "classification" },
        batch: { target: {} },
        key: subkey(tensorKey(createKey(0)), "term"),
        outputs: () => ({ features }),
        network: { head: (given: typeof features) => given!.matMul(kernel!) },
      } as unknown as TermContext),
    { features: tf.tensor([[f]]), kernel: tf.tensor([[w, 0]]) },
  );
  expect(value.dataSync()[0]).toBeCloseTo(-p * Math.log(p) - (1 - p) * Math.log(1 - p), 5);
  expect(gradients.features!.dataSync()[0]).toBeCloseTo(slope * w, 5);
  expect(gradients.kernel!.dataSync()[0]).toBeCloseTo(-slope * f, 5);
});

test("a cosine head's features have length 1 / temperature", async () => {
  const model = await fit(classes, { ...mme(mlp([20]), { temperature: 0.1 }), likelihood, steps: 10 });
  for (const row of toRows(await model.features(classes.labelledTarget.x)))
    expect(Math.hypot(...row)).toBeCloseTo(10, 2);
});

test("balanced rows carry their share of the likelihood", async () => {
  const constant = (count: number, label: number) => ({ x: Array(count).fill(0), y: Array(count).fill(label) });
  const data = { source: constant(90, 0), labelledTarget: constant(3, 1) };
  expect(toMatrix(balanceLabelled(data).labelledTarget!.y, "y").rows).toBe(90);
  const model = await fit(balanceLabelled(data, { share: 0.25 }), {
    network: mlp([]),
    likelihood: categorical({ classes: 2 }),
    steps: 500,
  });
  expect((await model.predict([0])).probabilities.data[1]).toBeCloseTo(0.25, 2);
});

test("without labels, a student learns the teacher's probabilities", async () => {
  const source = rows(1, 300, (a, b, noise) => Number(a + b + noise > 0));
  const teacher = await fit({ source }, { network: mlp([]), likelihood, steps: 300 });
  const terms = [distill(teacher, { temperature: 4 })];
  const options = { network: mlp([]), likelihood: categorical({ classes: 2 }), terms, steps: 500 };
  const student = await fit({ source: { x: source.x } }, options);
  const [taught, learned] = [await teacher.predict(source.x), await student.predict(source.x)];
  expect(rmse(taught.probabilities.data, learned.probabilities.data)).toBeLessThan(0.005);
});

test("a student with 10 labels on another scale follows the teacher on target rows, and hints shape its features", async () => {
  const all = rows(1, 400, curve);
  const teacher = await fit({ source: all }, { network: mlp([20, 20]), posterior: map({ klWeight: 0.1 }), steps: 600 });
  const data = { source: rows(2, 10, curve), target: { x: all.x } };
  async function train(hints: number, weight = 1) {
    let last = 0;
    const student = await fit(data, {
      network: mlp([12]),
      likelihood: gaussian({ noise: 0.2, centre: [99], scale: [2] }),
      terms: [distill(teacher, { hints, weight })],
      steps: 800,
      onProgress: ({ terms }) => (last = terms[0]!),
    });
    return { error: rmse((await student.predict(all.x)).mean, all.y), last };
  }
  expect((await train(0)).error).toBeLessThan(0.5 * (await train(0, 0)).error);
  // The teacher's features have a mean square of 1, of which a tenth at most is left.
  expect((await train(100)).last / 100).toBeLessThan(0.1);
});

test("aada's diversity follows the density ratio, alone or in a batch, and after saving", async () => {
  // With no weight the features stay as they are, and the best critic's log odds are 2a − 2.
  const data = { source: rows(1, 1000, side), target: { x: rows(2, 1000, side, 2).x } };
  const model = await fit(data, { network: mlp([20]), likelihood, terms: [aada({ weight: 0 })], steps: 800 });
  const pool = [0, 1, 2].map((a) => [a, -a / 2]);
  const { scores, diversity, uncertainty } = await aadaScores(model, pool);
  diversity.forEach((odds, a) => expect(Math.abs(Math.log(odds) - (2 * a - 2))).toBeLessThan(0.6));
  expect(scores[1]).toBe(diversity[1]! * uncertainty[1]!);
  expect((await aadaScores(await reloaded(model), [pool[2]!])).diversity[0]).toBeCloseTo(diversity[2]!, 3);
});

test("a region whose rows are labelled loses its claim, in regression too", async () => {
  const data = { source: rows(1, 200, curve), target: { x: rows(2, 200, curve, 3).x } };
  const options = {
    network: mlp([20]),
    posterior: meanField({ klWeight: 0.1 }),
    terms: [aada({ weight: 0 })],
    steps: 500,
  };
  const before = await aadaScores(await fit(data, options), [[3, 0]]);
  const model = await fit({ ...data, labelledTarget: rows(3, 64, curve, 3) }, options);
  const after = await aadaScores(model, [[3, 0]]);
  expect(after.diversity[0]).toBeLessThan(before.diversity[0]! / 4);
  expect(after.uncertainty[0]).toBeCloseTo((await model.predict([[3, 0]])).epistemic[0]!, 9);
});

test("what makes no sense is refused by name", async () => {
  const numbers = { ...classes, source: rows(1, 20, curve) };
  const common = { network: mlp([4]), steps: 1 };
  const plain = await fit(numbers, common);
  await expect(fit(numbers, mme(mlp([4])))).rejects.toThrow(/mme is defined on classes/);
  await expect(fit(classes, { ...mme(mlp([])), likelihood })).rejects.toThrow(/hidden features/);
  await expect(fit(classes, { ...common, likelihood, terms: [distill(plain)] })).rejects.toThrow(
    /teacher does regression/,
  );
  await expect(aadaScores(plain, [[0, 0]])).rejects.toThrow(/no critic/);
  await expect(aadaScores(await fit(numbers, { ...common, terms: [aada()] }), [[0, 0]])).rejects.toThrow(/no doubt/);
  expect(() => balanceLabelled({ source: classes.source })).toThrow(/labelledTarget/);
});
