import { createKey, decodeSafetensors, encodeSafetensors, randomStream, toSparse } from "@shiftwise/core";
import { priorShift } from "@shiftwise/datasets";
import {
  categorical,
  fit,
  gaussian,
  mlp,
  modelFromSafetensors,
  modelToSafetensors,
  pointEstimate,
} from "@shiftwise/nn";
import { ESTIMATORS } from "@shiftwise/shift/density-ratio";
import { discreteJensenShannon, zhaoBound } from "@shiftwise/shift/discrepancy";
import { meanField, posteriorFromSpec } from "@shiftwise/variational";
import { describe, expect, test } from "vitest";
import { dann, importance, wdgrl } from "../src/adapt/index.js";
import { likelihoodOf, table, targetError, TERMS } from "./unlabelled-support.js";

const POSTERIORS = { map: pointEstimate(), meanField: meanField({ klWeight: 0.1 }) };

describe.each(["classification", "regression"] as const)("%s", (task) => {
  test.each(["map", "meanField"] as const)("%s: an offset's loss is partly won back, at little cost", async (name) => {
    const posterior = POSTERIORS[name];
    const [unshifted, shifted] = [await targetError(task, 0, { posterior }), await targetError(task, 2, { posterior })];
    expect(shifted).toBeGreaterThan(4 * unshifted);
    for (const term of [dann(), wdgrl()]) {
      const wonBack = (shifted - (await targetError(task, 2, { posterior, terms: [term] }))) / (shifted - unshifted);
      expect(wonBack, term.name).toBeGreaterThan(0.45);
      const harm = (await targetError(task, 0, { posterior, terms: [term] })) - unshifted;
      // The regression's label has a deviation of 2.
      expect(harm, term.name).toBeLessThan(task === "regression" ? 0.15 : 0.04);
    }
  });
});

test("the other terms help against an offset too", async () => {
  const baseline = await targetError("regression", 2, {});
  for (const name of ["tat", "tlda", "coral", "mmd"] as const)
    expect(await targetError("regression", 2, { terms: [TERMS[name]()] }), name).toBeLessThan(0.7 * baseline);
});

test.each([
  [0, 0.02],
  [1, -0.08],
])(
  "tat on ten classes and a wide layer, with offsets of about %d, adds at most %d to the error",
  async (size, most) => {
    const random = randomStream(createKey(1));
    const draw = (scale: number) => Array.from({ length: 60 }, () => scale * random.normal());
    const [centres, offsets] = [Array.from({ length: 10 }, () => draw(0.35)), draw(size)];
    function rows(count: number, moved: number) {
      const y = Array.from({ length: count }, () => random.integer(10));
      return {
        x: y.map((label) => centres[label]!.map((centre, at) => centre + moved * offsets[at]! + random.normal())),
        y,
      };
    }
    const [data, test] = [{ source: rows(400, 0), target: { x: rows(400, 1).x } }, rows(2000, 1)];
    async function error(terms) {
      const model = await fit(data, { network: mlp([128]), likelihood: categorical(), terms, steps: 500 });
      return (await model.predict(test.x)).classes.filter((label, row) => label !== test.y[row]).length / 2000;
    }
    const added = (await error([TERMS.tat()])) - (await error([]));
    expect(added).toBeLessThan(most);
  },
);

describe("under label shift", () => {
  const { source, target, truth } = priorShift({ rows: 400, separation: 5, targetShares: [0.1, 0.9], seed: 1 });
  async function outcome(terms, weights?) {
    // The bound is about features that do match. With more of them, these classes stay apart despite the term.
    const options = { network: mlp([20, 2], { activation: "tanh" }), likelihood: categorical(), terms, steps: 600 };
    const model = await fit({ source: { ...source, weights }, target: { x: target.x } }, options);
    const [shares, errors] = [[] as number[][], [] as number[]];
    for (const { x, y } of [source, target]) {
      const { classes } = await model.predict(x, { draws: 1 });
      const ones = classes.filter((label) => label === 1).length / y.length;
      shares.push([1 - ones, ones]);
      errors.push(classes.filter((label, row) => label !== y[row]).length / y.length);
    }
    return { joint: errors[0]! + errors[1]!, gap: discreteJensenShannon({ source: shares[0]!, target: shares[1]! }) };
  }

  test.each(["wdgrl", "mmd"] as const)("%s forces the errors that Zhao's bound predicts", async (name) => {
    const labels = discreteJensenShannon({ source: truth.sourceShares, target: truth.targetShares });
    const [plain, aligned] = [await outcome([]), await outcome([TERMS[name]()])];
    // The predicted class is a feature like any other, so the bound holds for it.
    const { bound } = zhaoBound({ labels, features: aligned.gap });
    expect(bound).toBeGreaterThan(plain.joint);
    expect(aligned.joint).toBeGreaterThan(Math.max(bound!, plain.joint + 0.15));
  });

  test("source weights that equalise the shares remove the harm", async () => {
    const weights = source.y.map((label) => truth.targetShares[label]! / truth.sourceShares[label]!);
    expect((await outcome([wdgrl()], weights)).joint).toBeLessThan(0.12);
  });
});

describe.each(Object.entries(TERMS))("%s", (name, create) => {
  const [source, target] = [table("classification", 40, 0, 1), table("classification", 7, 1, 2)];

  test("refuses target labels, a missing target and a linear model", async () => {
    const options = { network: mlp([4]), likelihood: categorical(), terms: [create()], steps: 1 };
    // @ts-expect-error The target's type has no labels.
    await expect(fit({ source, target }, options)).rejects.toMatchObject({ code: "TARGET_LABELS" });
    await expect(fit({ source }, options)).rejects.toMatchObject({ code: "MISSING_STREAM" });
    const linear = fit({ source, target: { x: target.x } }, { ...options, network: mlp([]) });
    await expect(linear).rejects.toThrow(/no hidden features to align/);
    expect(() => create({ weight: -1 })).toThrow(/weight is -1/);
  });

  test("has a spec that rebuilds it", () => {
    const { kind, ...options } = JSON.parse(JSON.stringify(create({ weight: 3 }).spec));
    expect(kind).toBe(name);
    expect(create(options)).toMatchObject({ weight: 3, spec: { kind, ...options } });
  });

  test.each(["classification", "regression"] as const)("runs compiled, saves and loads: %s", async (task) => {
    const warnings: unknown[] = [];
    const model = await fit(
      { source: table(task, 40, 0, 1), target: { x: target.x } },
      {
        network: mlp([4]),
        likelihood: task === "regression" ? gaussian({ noise: "by-row" }) : likelihoodOf(task),
        posterior: POSTERIORS.meanField,
        terms: [create()],
        steps: 20,
        onWarning: (warning) => warnings.push(warning),
      },
    );
    expect(warnings).toEqual([]);
    const file = decodeSafetensors(encodeSafetensors(modelToSafetensors(model)));
    const loaded = await modelFromSafetensors(file, { posteriorFromSpec });
    expect(await loaded.predict(target.x, { draws: 2 })).toEqual(await model.predict(target.x, { draws: 2 }));
  });
});

describe("importance", () => {
  const column = (offset: number, seed: number) => table("regression", 400, offset, seed).x.map(([first]) => first!);
  const x = column(0, 1);
  const data = { source: { x, y: x.map((value) => value ** 2) }, target: { x: column(0.7, 2) } };

  test.each(Object.keys(ESTIMATORS) as (keyof typeof ESTIMATORS)[])("%s moves the mean to the target", (estimator) => {
    const { weights } = importance(data, { estimator }).data.source;
    const mean = x.reduce((sum, value, row) => sum + value * weights![row]!, 0) / x.length;
    expect(mean).toBeGreaterThan(0.3);
    expect(mean).toBeLessThan(0.9);
  });

  test("with the true ratio, a line fits the target's slope of a parabola", async () => {
    const ratio = () => Float64Array.from(x, (value) => Math.exp(0.7 * value));
    const estimator = () => ({ ratio, warnings: [] }) as never;
    const weighted = importance(data, { estimator });
    // A log-normal weight leaves exp(−0.7²) of the rows.
    expect(weighted.effectiveShare).toBeCloseTo(Math.exp(-0.49), 1);
    const { mean } = await (await fit(weighted.data, { network: mlp([]), steps: 500 })).predict([0, 1]);
    expect(Math.abs(mean[1]! - mean[0]! - 1.4)).toBeLessThan(0.4);
    expect(importance(data, { estimator, flatten: 0 }).effectiveSize).toBeCloseTo(400);
    expect(Math.max(...Array.from(importance(data, { estimator, cap: 2 }).data.source.weights!))).toBeCloseTo(2);
  });

  test("takes sparse rows, and refuses what it cannot use", () => {
    const sparse = { ...data, source: { ...data.source, x: toSparse(x) } };
    expect(importance(sparse).effectiveSize).toBeCloseTo(importance(data).effectiveSize, 0);
    // @ts-expect-error The target's type has no labels.
    expect(() => importance({ ...data, target: data.source })).toThrow(/target has labels/);
    expect(() => importance({ source: data.source })).toThrow(/needs target rows/);
    expect(() => importance(data, { estimator: "toString" as never })).toThrow(/Choose one of ulsif/);
    expect(() => importance(importance(data).data)).toThrow(/already has weights/);
  });
});
