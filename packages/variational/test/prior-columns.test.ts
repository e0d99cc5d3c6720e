import type { Feature } from "@shiftwise/core";
import { type DomainLoss, fit, mlp, type Prior, type TrainingData } from "@shiftwise/nn";
import { expect, test } from "vitest";
import { type FittedPrior, learnPrior, loadPrior, meanField, savePrior, transferPrior } from "../src/index.js";

type Features = TrainingData["features"];

const x = Array.from({ length: 20 }, (_, at) => [Math.sin(at), Math.cos(3 * at)]);
const source = { x, y: x.map(([first]) => first!) };
const parts = { network: mlp([3]), steps: 2 };
const knowledge: DomainLoss = (h, rows) => h(rows);

const learn = (features: Features): Promise<FittedPrior> => learnPrior({ source, features }, { ...parts, knowledge });
const fitUnder = (prior: Prior, features: Features): Promise<unknown> =>
  fit({ source, features }, { ...parts, prior, posterior: meanField() });
const mismatch = (pattern: RegExp): object => ({ code: "PRIOR_MISMATCH", message: expect.stringMatching(pattern) });

test.each<[string, (prior: FittedPrior) => Promise<FittedPrior>]>([
  ["learned", async (prior) => prior],
  ["loaded", async (prior) => loadPrior(await savePrior(prior))],
  ["transferred", (prior) => transferPrior(prior, { source }, parts)],
])("a %s prior refuses reordered and renamed columns", async (_, carry) => {
  const prior = await carry(await learn(["a", "leak"]));
  await expect(fitUnder(prior, ["leak", "a"])).rejects.toMatchObject(mismatch(/"a" as column 0.*"leak" there/));
  await expect(fitUnder(prior, ["a", "b"])).rejects.toMatchObject(mismatch(/"leak" as column 1.*"b" there/));
  await expect(fitUnder(prior, ["a", "leak"])).resolves.toHaveProperty("members");
});

test("transferPrior refuses rows whose columns are reordered", async () => {
  const moving = transferPrior(await learn(["a", "leak"]), { source, features: ["leak", "a"] }, parts);
  await expect(moving).rejects.toMatchObject(mismatch(/"a" as column 0.*"leak" there/));
});

test("the categories of one column must keep their order", async () => {
  const sites = ["north", "south"].map((category): Feature => ({ column: "site", role: "category", category }));
  await expect(fitUnder(await learn(sites), [...sites].reverse())).rejects.toMatchObject(
    mismatch(/"site" = "north" as column 0.*"site" = "south" there/),
  );
});

test("columns go by position if either side has no names", async () => {
  await expect(fitUnder(await learn(["a", "leak"]), undefined)).resolves.toHaveProperty("members");
  const unnamed = await loadPrior(await savePrior(await learn(undefined)));
  await expect(fitUnder(unnamed, ["leak", "a"])).resolves.toHaveProperty("members");
});
