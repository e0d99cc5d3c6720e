import { execFileSync } from "node:child_process";
import { deserialize, serialize } from "node:v8";
import { expect, test } from "vitest";
import { fitTable } from "../src/index.js";
import { fitBriefly } from "./short-fit.js";
import { asTable, records } from "./tables.js";

const rows = (seed, count, centre = 0) =>
  records(seed, count, (normal) => {
    const a = centre + normal();
    return { a, b: Math.exp(normal()), y: a + 0.3 * normal() };
  }).map((row, at) => ({ ...row, site: `s${at % 2}`, kind: at % 4 < 2 ? "Größe 1" : "02" }));

test("the target's labels change neither the model nor what is chosen, whether true, shuffled or absent", async () => {
  const classed = (seed, centre) => rows(seed, 40, centre).map(({ a, b, y }) => ({ a, b, y: y > 0 ? "yes" : "no" }));
  const target = classed(2, 1);
  const fitted = async (records) => {
    const { model, report } = await fitTable(asTable(classed(1, 0)), { label: "y", target: asTable(records) });
    return { report, bytes: Buffer.from(await model.toBytes()).toString("base64") };
  };
  const first = await fitted(target);
  expect(first.report.candidates.length).toBeGreaterThan(1);
  expect(await fitted(target.map((row, at) => ({ ...row, y: target[(7 * at + 1) % 40].y })))).toEqual(first);
  expect(await fitted(target.map(({ a, b }) => ({ a, b })))).toEqual(first);
});

const PREDICT_ELSEWHERE = `
  import { buffer } from "node:stream/consumers";
  import { deserialize, serialize } from "node:v8";
  import { loadModel } from "@shiftwise/pipeline";
  const { files, table } = deserialize(await buffer(process.stdin));
  const predictions = [];
  for (const bytes of files) predictions.push(await (await loadModel(bytes)).predict(table));
  process.stdout.write(serialize(predictions));`;

test("every posterior and kind of network predicts the same in a new process that has only its file", async () => {
  const others = { target: asTable(rows(2, 4, 1)), labelledTarget: asTable(rows(3, 4, 1)), domain: "site" };
  const models = [];
  for (const [posterior, method, label] of [
    ["mean-field", "latent-domain", "y"],
    ["low-rank", "adapters", "kind"],
    ["dropout", "mme", "kind"],
    ["ensemble", "source-only", "y"],
    ["sgld", "aada", "kind"],
    ["laplace", "fine-tune", "y"],
  ])
    models.push((await fitBriefly(asTable(rows(1, 4)), { ...others, posterior, method, label }, { steps: 100 })).model);
  const blended = await fitTable(asTable(rows(1, 30)), { label: "y", posterior: "map" });
  expect(blended.report.settings.linear).toBeGreaterThan(0);
  models.push(blended.model);

  const table = asTable(rows(4, 5, 2));
  const input = serialize({ table, files: await Promise.all(models.map((model) => model.toBytes())) });
  const options = { input, cwd: import.meta.dirname };
  const there = deserialize(execFileSync(process.execPath, ["--input-type=module", "-e", PREDICT_ELSEWHERE], options));
  for (const [at, model] of models.entries()) expect(there[at]).toEqual(await model.predict(table));
});
