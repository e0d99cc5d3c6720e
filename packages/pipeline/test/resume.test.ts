import { useBackend } from "@shiftwise/backend";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { POSTERIORS } from "../src/learners/posteriors.js";
import { fitBriefly } from "./short-fit.js";
import { asTable, records } from "./tables.js";

const rows = (seed, count) =>
  records(seed, count, (normal) => {
    const a = normal();
    return { a, b: normal(), y: a + 0.3 * normal() };
  });
const table = asTable(rows(1, 8));

// A fit that is refused on "cpu" leaves that backend in use.
afterAll(() => useBackend("wasm"));

/** A fit that is stopped as soon as its progress passes `until`. It gives its last checkpoint. */
async function stopped(options, until, resume?) {
  const stop = new AbortController();
  const fitting = fitBriefly(table, {
    ...{ label: "y", ...options, signal: stop.signal },
    checkpoints: { resume, everySeconds: 0, save: (bytes) => void (resume = bytes) },
    onProgress: (done) => done > until && stop.abort(),
  });
  await expect(fitting).rejects.toMatchObject({ name: "AbortError" });
  return resume;
}

// Trial fits make up the first 0.7 of the progress.
test.each([
  ...Object.keys(POSTERIORS).map((posterior) => ({ posterior })),
  { posterior: "map", method: "dann", target: asTable(rows(2, 30)), knowledge: "- increasing: a\n- ignore: b" },
])("stopped in a trial and again in the final fit, fit %# ($posterior) ends as an unbroken run", async (options) => {
  const unbroken = await fitBriefly(table, { label: "y", ...options });
  const resume = await stopped(options, 0.93, await stopped(options, 0.15));
  const progress = [];
  const resumed = await fitBriefly(table, {
    ...{ label: "y", ...options },
    checkpoints: { resume, save() {} },
    onProgress: (done) => progress.push(done),
  });
  expect(progress[0]).toBeGreaterThan(0.93);
  expect(Buffer.compare(await resumed.model.toBytes(), await unbroken.model.toBytes())).toBe(0);
  expect(resumed.report).toEqual(unbroken.report);
});

describe("a checkpoint of another fit is refused before any training", () => {
  let resume;
  beforeAll(async () => {
    resume = await stopped({}, 0);
  });

  test.each([
    ["training data", { table: asTable(rows(1, 9)) }],
    ["training data", { drop: ["b"] }],
    ["target", { target: table }],
    ["labelled target", { labelledTarget: table }],
    ["rules", { knowledge: "- increasing: a" }],
    ["method", { method: "source-only" }],
    ["posterior, seed", { posterior: "map", seed: 1 }],
    ["backend", { backend: "cpu" }],
  ])("%s", async (what, { table: other = table, ...options }) => {
    const checkpoints = { resume, name: "c.st", save: () => expect.unreachable() };
    await expect(fitBriefly(other, { label: "y", ...options, checkpoints })).rejects.toMatchObject({
      code: "CHECKPOINT_MISMATCH",
      message: expect.stringContaining(`c.st is from another fit, which differs in its ${what}.`),
    });
  });
});
