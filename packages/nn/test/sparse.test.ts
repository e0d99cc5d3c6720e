import { createKey, randomStream, toSparse } from "@shiftwise/core";
import { expect, test } from "vitest";
import { columnMoments } from "../src/columns.js";
import { categorical, fit, mlp, type Posterior, pointEstimate, type Term } from "../src/index.js";

const random = randomStream(createKey(1));
const draw = (rows: number) =>
  Array.from({ length: rows }, () => Array.from({ length: 70 }, () => (random.uniform() < 0.1 ? random.normal() : 0)));
const labels = (rows: number[][]) => rows.map((row) => Number(row.reduce((sum, value) => sum + value) > 0));
const [source, target, few, held] = [draw(150), draw(140), draw(9), draw(20)] as const;

const pull: Term = { name: "pull", loss: ({ outputs }) => outputs("target").features.square().mean() };

test.each(["validation", "holdOut"])("sparse rows in every stream give the dense model, with %s", async (kind) => {
  async function run(form: typeof toSparse | ((rows: number[][]) => number[][])) {
    const seen: number[] = [];
    const plain = pointEstimate();
    const posterior: Posterior = {
      ...plain,
      bind: (setup) => ({
        ...plain.bind(setup),
        async finish(member, { evaluate, architecture }) {
          const size = architecture.layout.reduce((sum, { shape }) => sum + shape.reduce((a, b) => a * b), 0);
          for await (const { x } of evaluate(new Float32Array(size))) seen.push(...x.data);
          return member;
        },
      }),
    };
    const model = await fit(
      {
        source: { x: form(source), y: labels(source) },
        target: { x: form(target) },
        labelledTarget: { x: form(few), y: labels(few) },
        ...(kind === "validation" && { validation: { x: form(held), y: labels(held) } }),
      },
      {
        network: mlp([6]),
        likelihood: categorical(),
        posterior,
        terms: [pull],
        steps: 20,
        earlyStopping: {},
        ...(kind === "holdOut" && { holdOut: 0.2 }),
      },
    );
    const x = form(target);
    const gradient = await model.lossGradient({ x, y: labels(target) });
    return [model.members, seen, await model.predict(x), await model.sample(x), await model.features(x), gradient];
  }
  expect(await run(toSparse)).toEqual(await run((rows) => rows));
});

test("the moments of sparse columns count their zeros", () => {
  const { centre, scale } = columnMoments(
    toSparse([
      [4, 0, 0, 7],
      [0, 2, 0, 7],
    ]),
  );
  expect([centre, scale]).toEqual([
    [2, 1, 0, 7],
    [2, 1, 1, 1],
  ]);
});

test("a sparse stream of another width is refused by name", async () => {
  const data = { source: { x: toSparse(source), y: labels(source) }, target: { x: toSparse([[1, 0]]) } };
  await expect(fit(data, { network: mlp([2]) })).rejects.toThrow(/target.x has 2 columns but the source has 70/);
});
