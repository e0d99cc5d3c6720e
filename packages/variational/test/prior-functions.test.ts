import { valueAndGradients } from "@shiftwise/backend";
import { createKey, randomStream } from "@shiftwise/core";
import { categorical, gaussian, mlp } from "@shiftwise/nn";
import { describe, expect, test } from "vitest";
import { isotropic, learnPrior, loadPrior, priorModel, savePrior } from "../src/index.js";

const random = randomStream(createKey(1));
const x = Array.from({ length: 200 }, () => [random.normal(), random.normal()]);

/** The squared slope of the first output along some of the two inputs. */
const flatIn = (mask) => (h, rows) =>
  valueAndGradients(({ at }) => h.logits(at).slice([0, 0], [-1, 1]).sum(), { at: rows })
    .gradients.at.square()
    .mul(mask)
    .sum(1);

describe("priorModel", () => {
  const learned = learnPrior(
    { source: { x } },
    { network: mlp([]), likelihood: gaussian({ centre: [10], scale: [2] }), knowledge: flatIn([0, 1]), steps: 1 },
  );
  const given = {
    loc: Float32Array.of(1, -1, 0.5),
    scale: Float32Array.of(0.3, 0.1, 0.4),
    factor: { rows: 1, cols: 3, data: Float32Array.of(0.5, -0.5, 0) },
  };

  test("a linear network's draws have the mean and variance of the closed form, in the label's units", async () => {
    const model = priorModel({ ...(await learned), gaussian: given });
    const { mean, epistemic } = await model.predict([[2, 1]], { draws: 1000 });
    expect(mean[0]).toBeCloseTo(10 + 2 * 1.5, 0.5);
    expect(epistemic[0] / (2 * Math.hypot(0.6, 0.1, 0.4, 0.5))).toBeCloseTo(1, 1);
  });

  test("the seed decides the functions, and each serves every row", async () => {
    const draw = async (seed, rows) =>
      (await priorModel(await learned, { seed }).sample(rows, { draws: 2 })).means[1].data;
    expect((await draw(1, x))[3]).toBe((await draw(1, [x[3]]))[0]);
    expect((await draw(1, x))[3]).not.toBe((await draw(2, x))[3]);
  });

  test("a prior without a network is refused", () => {
    expect(() => priorModel(isotropic())).toThrow(/carries no network.*learnPrior/);
  });
});

describe("the check for collapse", () => {
  async function learn(options, rows = x) {
    const heard = [];
    const onWarning = (warning) => heard.push(warning);
    const prior = await learnPrior({ source: { x: rows } }, { network: mlp([16]), steps: 500, onWarning, ...options });
    expect(prior.warnings).toEqual(heard);
    return prior;
  }
  const ignoresSecond = { knowledge: flatIn([0, 1]), tau: 1e-4 };

  test("a raw gradient loss makes the network constant, and the warning survives a file", async () => {
    const prior = await learn({ ...ignoresSecond, tau: 1e-6, steps: 1000 });
    expect(prior.spread).toBeLessThan(0.05);
    expect(prior.warnings).toEqual([{ code: "PRIOR_COLLAPSED", message: expect.stringContaining("fixMeans") }]);
    expect(await loadPrior(await savePrior(prior))).toMatchObject({ spread: prior.spread, warnings: prior.warnings });
  });

  test("the same loss on the first kernel alone leaves a healthy prior", async () => {
    const prior = await learn({ ...ignoresSecond, fixMeans: true, only: ["kernel0"] });
    expect(prior.warnings).toEqual([]);
    expect(prior.spread).toBeGreaterThan(0.5);
    expect((await priorModel(prior).violation(flatIn([0, 1]), { x })).mean).toBeLessThan(1e-4);
  });

  test("a linear model that ignores one of two like inputs keeps √½ of its spread", async () => {
    const { spread } = await learn({ ...ignoresSecond, network: mlp([]), fixMeans: true });
    expect(Math.abs(spread - Math.SQRT1_2)).toBeLessThan(0.15);
  });

  test("a classifier that is sure of one class everywhere has collapsed", async () => {
    const knowledge = (h, rows) => h(rows).slice([0, 1]).sum(1);
    const { warnings } = await learn({ likelihood: categorical({ classes: 3 }), knowledge, tau: 1e-3 });
    expect(warnings).toHaveLength(1);
  });

  test("so has a network whose point parameters have gone to 0", async () => {
    const { warnings } = await learn({ knowledge: flatIn([1, 1]), only: ["bias1"], groups: { kernel1: "point" } });
    expect(warnings).toHaveLength(1);
  });

  test("a narrow base prior is not a collapse, and equal rows give no verdict", async () => {
    const unmoved = { ...ignoresSecond, steps: 1 };
    expect((await learn({ ...unmoved, prior: isotropic({ scale: 0.01 }) })).spread).toBeCloseTo(1, 1);
    const { spread, warnings } = await learn(unmoved, [x[0], x[0], x[0]]);
    expect([spread, warnings]).toEqual([undefined, []]);
  });
});
