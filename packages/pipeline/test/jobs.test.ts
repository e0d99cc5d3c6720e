import { inProcess } from "@shiftwise/runner";
import { afterAll, expect, test } from "vitest";
import { openRunner } from "../dist/node/index.js";
import { createSchedule } from "../src/execution/schedule.js";
import { fitBriefly } from "./short-fit.js";
import { asTable, records } from "./tables.js";

const rows = (seed, count, centre) =>
  asTable(
    records(seed, count, (normal) => {
      const a = centre + normal();
      return { a, b: normal(), y: a + 0.5 * normal() > 0 ? "yes" : "no" };
    }),
  );
const table = rows(1, 60, 0);
const runner = await openRunner({ jobs: 2 });
runner.warmUp();
afterAll(() => runner.close());

async function fitted(options) {
  const { model, report } = await fitBriefly(table, { label: "y", posterior: "map", ...options });
  return { bytes: Buffer.from(await model.toBytes()).toString("base64"), report };
}

test("a model that goes on from another is the same on threads", async () => {
  const options = { labelledTarget: rows(3, 12, 0.5), method: "fine-tune" };
  expect(await fitted({ ...options, runner })).toEqual(await fitted(options));
});

test("auto under rules is the same on threads, though stopped twice and resumed with another number of them", async () => {
  const options = { target: rows(2, 60, 0.8), knowledge: "- increasing: a" };
  let resume;
  const checkpoints = () => ({ resume, everySeconds: 0, save: (bytes) => void (resume = bytes) });
  for (const [until, where] of [
    [0.2, runner],
    [0.8, undefined],
  ]) {
    const stop = new AbortController();
    const stopping = { signal: stop.signal, onProgress: (done) => done > until && stop.abort() };
    await expect(fitted({ ...options, ...stopping, runner: where, checkpoints: checkpoints() })).rejects.toMatchObject({
      name: "AbortError",
    });
  }
  const progress = [];
  const resumed = await fitted({
    ...options,
    runner,
    checkpoints: { resume, save() {} },
    onProgress: (done) => progress.push(done),
  });
  expect(resumed).toEqual(await fitted(options));
  expect(progress[0]).toBeGreaterThan(0.79);
});

test("a quick fit of trees and a line is the same on threads, and after a stop", async () => {
  const large = rows(4, 1000, 0);
  const fit = async (options) => {
    const { model, report } = await fitBriefly(large, { label: "y", effort: "quick", ...options });
    return [Buffer.from(await model.toBytes()).toString("base64"), report.posterior];
  };
  let resume;
  const stop = new AbortController();
  const checkpoints = { everySeconds: 0, save: (bytes) => void ((resume = bytes), stop.abort()) };
  await expect(fit({ checkpoints, signal: stop.signal })).rejects.toMatchObject({ name: "AbortError" });
  const [resumed, posterior] = await fit({ runner, checkpoints: { resume, save() {} } });
  expect(posterior).toBe("bagging");
  expect(resumed).toEqual((await fit({}))[0]);
});

test("a job runs once, a guess only on an idle lane, and a wrong guess fails nothing", async () => {
  const begun = [];
  const ends = {};
  const run = ({ input: { name } }) =>
    new Promise((resolve, reject) => (begun.push(name), (ends[name] = { resolve, reject })));
  const schedule = createSchedule({ lanes: 2, run });
  const turn = () => new Promise((resume) => setTimeout(resume, 5));
  void schedule.run("measure", { name: "asked" });
  const guess = () =>
    schedule.guess(["wrong", "right", "dropped"].map((name) => ({ kind: "measure", input: { name } })));
  guess();
  schedule.onEnding = () => ((schedule.onEnding = undefined), guess());
  await turn();
  expect(begun).toEqual(["asked", "wrong"]);
  ends.wrong.reject(new Error("diverged"));
  await expect.poll(() => begun.length).toBe(3);
  const right = schedule.run("measure", { name: "right" });
  schedule.guess([]);
  ends.right.resolve(7);
  expect(await right).toBe(7);
  await turn();
  expect(begun).toEqual(["asked", "wrong", "right"]);
});

test("one lane never guesses", async () => {
  const schedule = createSchedule(inProcess({ measure: ({ name }) => begun.push(name) }));
  const begun = [];
  schedule.guess([{ kind: "measure", input: { name: "early" } }]);
  await schedule.run("measure", { name: "asked" });
  expect(begun).toEqual(["asked"]);
});
