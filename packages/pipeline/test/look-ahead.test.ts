import { expect, test } from "vitest";
import { lookAhead } from "../src/execution/look-ahead.js";
import { trackProgress } from "../src/execution/progress.js";
import { createSchedule } from "../src/execution/schedule.js";
import { createTrainer } from "../src/execution/trainer.js";
import { prepare } from "../src/stages/prepare.js";
import { select } from "../src/stages/select.js";
import { train } from "../src/stages/train.js";
import { fakeTrainer } from "./fake-trainer.js";
import { asTable, records } from "./tables.js";

const table = asTable(records(1, 1000, (normal) => ((a) => ({ a, y: a + 0.1 * normal() }))(normal())));
const problem = prepare(table, { label: "y" });

/** Runs the stages on a runner whose jobs all end together, once nothing new starts. Gives each round's jobs. */
async function rounds(errors, lanes) {
  const fake = fakeTrainer(({ run }) => ({ bias: errors[run.settings.klWeight] ?? 0 }));
  const waiting = [];
  const run = ({ kind, input }) =>
    new Promise((resolve) => waiting.push({ input, end: resolve })).then(async () => ({
      value: await (kind === "fit" ? fake.train(input) : fake.tryOut(input, input.fold)),
    }));
  const schedule = createSchedule({ lanes, run });
  async function stages(runJob) {
    const trainer = createTrainer({ setup: problem.setup }, runJob, trackProgress());
    return train(problem, await select(problem, trainer), trainer);
  }
  const ahead = lookAhead(stages, schedule);
  let trained;
  void stages(async (kind, input) => (ahead.asked(kind, input), (await schedule.run(kind, input)).value)).then(
    (result) => (trained = result),
  );
  const all = [];
  while (!trained) {
    for (let turn = 0; turn < 6; turn++) await new Promise((resume) => setTimeout(resume));
    if (waiting.length > 0) all.push(waiting.map(({ input }) => input));
    for (const { end } of waiting.splice(0)) end();
  }
  return { all, stored: trained.fitted.stored };
}

test("where nothing new wins, many lanes run every job of a fit at once, and no other", async () => {
  const [one, many] = [await rounds({}, 1), await rounds({}, 20)];
  expect(one.all.length).toBeGreaterThan(5);
  expect(many.all.map(({ length }) => length)).toEqual([one.all.flat().length]);
  expect(many.stored).toEqual(one.stored);
});

test("after a wrong guess it rehearses again, and the fit is the same", async () => {
  const errors = { 0.5: 1, 0.3: 0.5, 0.1: 0.2, 0.03: 0.9 };
  const [one, many] = [await rounds(errors, 1), await rounds(errors, 20)];
  expect(many.all.length).toBe(2);
  expect(many.stored).toEqual(one.stored);
});

test("a second lane tries the partners while the first searches the lead's settings", async () => {
  const errors = { 0.5: 1, 0.3: 0.5, 0.1: 0.2, 0.03: 0.1 };
  const [one, two] = [await rounds(errors, 1), await rounds(errors, 2)];
  const roundOf = (isIt) => two.all.findLastIndex((jobs) => jobs.some(isIt));
  const lastOfTrees = roundOf(({ learner, run }) => learner === "trees" && run.mode !== "final");
  expect(lastOfTrees).toBeLessThanOrEqual(roundOf(({ learner, run }) => learner === "network" && run.mode !== "final"));
  expect(two.stored).toEqual(one.stored);
});
