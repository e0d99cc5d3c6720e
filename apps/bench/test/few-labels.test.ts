import { createKey, randomStream } from "@shiftwise/core";
import { tableFromRecords } from "@shiftwise/datasets";
import { expect, test } from "vitest";
import { runDomains } from "../src/benchmarks/domains.js";
import { runFewLabels, summariseFewLabels } from "../src/benchmarks/few-labels.js";
import { runUnlabelled } from "../src/benchmarks/unlabelled.js";

const QUICK = { quick: true, log() {} };

/** Each of six sites has its own level. The last is the target, and lies 3 above the others' mean. */
function sites() {
  const random = randomStream(createKey(1));
  const rows = Array.from({ length: 600 }, (_, at) => {
    const [site, a] = [at % 6, random.normal()];
    return { site, a, y: a + site + 0.5 * random.normal() };
  });
  const sides = { source: { column: "site", max: 4 }, target: { column: "site", min: 5 } };
  const task = { name: "sites", task: "regression", label: "y", domain: "site", drop: [], knowledge: [], ...sides };
  return { tasks: [task], load: async () => tableFromRecords(rows) };
}

test("the peers are compared on their own draw, and harm is over all draws", () => {
  const trial = (size, draw, loss) => ({ size, draw, loss, without: 2, coverage: 0.9, withinRange: draw === 0 });
  const trials = [trial(5, 0, 2), trial(5, 1, 3), trial(100, 0, 1), trial(100, 1, 2)];
  expect(summariseFewLabels([{ trials, peers: { 100: { loss: 2, lightgbm: 4 } } }])).toMatchObject({
    ...{ lossRatio: 0.5, lightgbmLossRatio100: 2, worstHarm: 1.25, worstHarm100: 0.75, expectedInRange: 0.5 },
  });
});

test("on generated sites, labels find the target's level", async () => {
  const { metrics } = await runFewLabels(sites(), { sites: { 30: { loss: 0.5, lightgbm: 0.5 } } }, QUICK);
  expect(metrics.worstHarm).toBeLessThan(0.4);
  expect(metrics).toMatchObject({ lossRatio: expect.closeTo(1.1, 0.3), suggestGain: expect.closeTo(1, 0.3) });
});

test("there, a row's site helps the default as it does a mixed model, and unlabelled rows do not", async () => {
  const { metrics, tasks } = await runDomains(sites(), QUICK);
  expect(tasks[0].mixedSeen).toBeCloseTo(0.5, 0.7);
  expect([metrics.seenGain < 0.5, metrics.seenOverMixed < 1.3]).toEqual([true, true]);
  expect((await runUnlabelled(sites(), QUICK)).metrics.selfTraining).toBeCloseTo(1, 0.5);
});
