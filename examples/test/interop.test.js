import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { tf, useBackend } from "@shiftwise/backend";
import { bounds, conserves, ignore, increasing, invariant, obey, parity, when } from "@shiftwise/domain-losses";
import { fit, modelFromSafetensors, modelToSafetensors } from "@shiftwise/nn";
import { fromLayersModel, toLayersModel } from "@shiftwise/nn/layers";
import { dann, fineTune } from "@shiftwise/transfer/adapt";
import * as variational from "@shiftwise/variational";
import { beforeAll, describe, expect, test } from "vitest";

const examples = join(import.meta.dirname, "..");
const page = readFileSync(join(examples, "../docs/library/other-tools.md"), "utf8");
const largestGap = (a, b) => Math.max(...Array.from(a, (value, at) => Math.abs(value - b[at])));

describe("a wrapped tf.LayersModel", () => {
  const x = Array.from({ length: 200 }, (_, at) => [2 * Math.sin(at), 2 * Math.cos(3 * at)]);
  const truth = x.map(([a, b]) => b - a);
  const columns = { a: x.map(([a]) => a), side: x.map(([a]) => Number(a > 0)) };
  const source = { x, y: truth.map((value, at) => value + 0.1 * Math.sin(at * at)), columns };
  let wrapped, plain;

  async function train(options, data) {
    const fallbacks = [];
    const onWarning = ({ code }) => code === "JIT_FALLBACK" && fallbacks.push(code);
    const model = await fit({ source, ...data }, { ...wrapped, steps: 600, onWarning, ...options });
    expect(fallbacks).toEqual([]);
    return model;
  }
  beforeAll(async () => {
    await useBackend();
    const dense = (settings) =>
      tf.layers.dense({ kernelInitializer: tf.initializers.heNormal({ seed: 1 }), ...settings });
    const layers = [dense({ inputShape: [2], units: 16, activation: "swish" }), dense({ units: 1 })];
    wrapped = await fromLayersModel(tf.sequential({ layers }), { labels: source.y });
    plain = await train();
  });

  test.each(["meanField", "lowRank", "dropout", "ensemble", "sgld", "laplace", "map"])(
    "learns under %s, is saved, and is exported at its mean",
    async (name) => {
      const model = await train({ posterior: variational[name]() });
      const { mean, epistemic } = await model.predict(x);
      expect(largestGap(mean, truth)).toBeLessThan(0.6);
      expect(Math.max(...epistemic) > 0).toBe(name !== "map");
      const reopened = await modelFromSafetensors(modelToSafetensors(model), variational);
      expect((await reopened.predict(x)).mean).toEqual(mean);

      const exported = await (await toLayersModel(model)).predict(tf.tensor2d(x)).data();
      const isExact = ["ensemble", "sgld", "laplace", "map"].includes(name);
      expect(largestGap(exported, mean)).toBeLessThan(isExact ? 1e-4 : 0.3);
    },
  );

  // The labels break each of these.
  test.each([
    ["increasing", increasing(0)],
    ["ignore", ignore([0])],
    ["bounds", bounds({ max: 0 })],
    ["when", when({ a: { min: 1 } }, { min: 0 })],
    ["parity", parity("side", { groups: [0, 1] })],
    ["invariant", invariant((rows) => rows.neg())],
    ["conserves", conserves((states) => states.sum(1), { state: (rows) => rows.slice([0, 0], [-1, 1]) })],
  ])("obeys %s", async (_, loss) => {
    const ruled = await train({ terms: [obey(loss, { tau: 1e-3 })] });
    const [before, after] = [await plain.violation(loss, source), await ruled.violation(loss, source)];
    expect(after.mean).toBeLessThan(before.mean / 5);
  });

  test("adapts, and is fine-tuned", async () => {
    const adapted = await train({ terms: [dann()] }, { target: { x: x.slice(100) } });
    const tuned = await train(fineTune(adapted, { freeze: 1 }), { source: { x, y: truth.map((value) => value + 1) } });
    expect(
      largestGap(
        (await tuned.predict(x)).mean,
        truth.map((value) => value + 1),
      ),
    ).toBeLessThan(0.5);
  });
});

test("the example of scoring prints what its comments say", () => {
  const readme = readFileSync(join(examples, "../packages/uncertainty/README.md"), "utf8");
  const [, code] = /## Scoring.*?```js\n(.*?)```/s.exec(readme);
  const { stdout } = spawnSync(process.execPath, ["--input-type=module"], {
    cwd: examples,
    input: code,
    encoding: "utf8",
  });
  const stated = [...code.matchAll(/; \/\/ (.*)/g)].map(([, value]) => value);
  expect(stated).toHaveLength(4);
  expect(stdout.trim().split("\n")).toEqual(stated);
});

test("each of our names in the table for Python users is exported where it says", () => {
  const rows = [...page.matchAll(/^\|[^|]+\|[^|]+\|([^|]+)\| `(\S+)`/gm)];
  expect(rows.length).toBeGreaterThan(20);
  for (const [, names, path] of rows) {
    const [name, ...subpath] = path.split("/");
    const folder = join(examples, "node_modules/@shiftwise", name);
    const { types } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8")).exports[
      [".", ...subpath].join("/")
    ];
    const exported = readFileSync(join(folder, types), "utf8")
      .match(/^export \{.*\}/gm)
      .join()
      .match(/\w+/g);
    for (const [, ours] of names.matchAll(/`(\w+)/g)) expect(exported, path).toContain(ours);
  }
});
