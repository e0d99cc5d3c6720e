import { beforeAll, describe, expect, test } from "vitest";
import { fitTable, loadModel } from "../src/index.js";
import { clusters, sites, tilted, unlabelled } from "./shifts.js";
import { fitBriefly, fitWithoutTrials } from "./short-fit.js";
import { asTable, codes } from "./tables.js";

test.each([
  [{ method: "dann" }, /"dann" needs unlabelled target rows \(--target\)/],
  [{ method: "fine-tune" }, /"fine-tune" needs labelled target rows/],
  [{ method: "latent-domain" }, /"latent-domain" needs a column of at least two source domains/],
  [{ method: "mme" }, /"mme" is defined on classes/],
  [{ method: "magic" }, /"magic" does not exist. Choose from auto, source-only/],
  [{ estimator: "ulsif" }, /"auto" takes no --estimator/],
  [{ domain: "y" }, /"y" is the label, so it cannot be the domain/],
])("%o is refused by name before any training", async (options, message) => {
  const onProgress = () => expect.unreachable();
  await expect(fitTable(asTable(tilted(1, 30)), { label: "y", onProgress, ...options })).rejects.toThrow(message);
});

test.each(["dann", "importance", "auto"])("the target's labels change no byte of a %s model", async (method) => {
  const target = clusters(2, 60, { offset: 1 });
  const [given, absent] = await Promise.all(
    [asTable(target), unlabelled(target)].map(async (table) => {
      return (await fitBriefly(asTable(clusters(1, 19)), { label: "y", method, target: table })).model.toBytes();
    }),
  );
  expect(given).toEqual(absent);
});

test("aligning features is warned of under label shift, and wins back part of what an offset costs", async () => {
  const source = asTable(clusters(1, 400));
  const fitted = (method, change) =>
    fitWithoutTrials(source, { label: "y", method, target: unlabelled(clusters(2, 400, change)) }, { diagnoses: true });
  expect(codes((await fitted("coral", { share: 0.1 })).report)).toContain("NEGATIVE_TRANSFER");
  const [plain, adapted] = [await fitted("source-only", { offset: 1.5 }), await fitted("dann", { offset: 1.5 })];
  const test = asTable(clusters(3, 1000, { offset: 1.5 }));
  expect((await adapted.model.evaluate(test)).accuracy).toBeGreaterThan(
    (await plain.model.evaluate(test)).accuracy + 0.1,
  );
  expect(codes(adapted.report)).not.toContain("NEGATIVE_TRANSFER");
});

describe("with a few target labels", () => {
  const [source, labelledTarget, fresh] = [tilted(1, 300), tilted(2, 30, 2), tilted(3, 500, 2)].map(asTable);

  test("a method that ignores them is warned of, and its doubt is calibrated on them", async () => {
    const { model, report } = await fitTable(source, { label: "y", labelledTarget, method: "source-only" });
    expect(codes(report)).toContain("NEGATIVE_TRANSFER");
    expect((await model.evaluate(fresh)).coverage).toBeGreaterThan(0.8);
  });

  let saved;
  beforeAll(async () => {
    saved = await (await fitTable(source, { label: "y", knowledge: "- increasing: a" })).model.toBytes();
  });

  test.each(["fine-tune", "adapters", "auto"])("%s goes on from a saved model", async (method) => {
    const from = await loadModel(saved);
    const { model, report } = await fitTable(labelledTarget, { label: "y", from, method });
    expect(report.rules.map(({ rule }) => rule)).toEqual(["increasing: a"]);
    const { rmse, coverage } = await model.evaluate(fresh);
    expect(rmse).toBeLessThan((await from.evaluate(fresh)).rmse / 2);
    expect(coverage).toBeGreaterThan(0.75);
    await expect(fitTable(labelledTarget, { label: "y", from, method: "coral" })).rejects.toThrow(/cannot go on from/);
  });

  test("a class that the source lacks is refused by its line", async () => {
    const odd = asTable([...tilted(2, 3, 0, true), { a: 1, b: 1, y: "maybe" }]);
    await expect(fitTable(asTable(tilted(1, 30, 0, true)), { label: "y", labelledTarget: odd })).rejects.toThrow(
      /record 4: "maybe"/,
    );
  });
});

test("auto finds the latent domains, and predict conditions on each group whatever the order of the rows", async () => {
  const { model, report } = await fitTable(asTable(sites(1, 20, 100)), { label: "y", domain: "site" });
  expect([report.method, report.domains.length, report.inputs]).toEqual(["latent-domain", 20, ["a", "b"]]);
  const unseen = sites(5, 6, 100);
  expect((await model.evaluate(asTable(unseen), { domain: "site" })).accuracy).toBeGreaterThan(0.85);
  expect((await model.evaluate(asTable(unseen))).accuracy).toBeLessThan(0.7);
  const chances = async (rows) =>
    (await model.predict(asTable(rows), { domain: "site" })).probabilities.data.filter((_, at) => at % 2);
  const reversed = (await chances(unseen.toReversed())).reverse();
  (await chances(unseen)).forEach((chance, row) => expect(chance).toBeCloseTo(reversed[row], 4));
});
