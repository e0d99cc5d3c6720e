import { ensemble } from "@shiftwise/variational";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { fitTable, loadModel } from "../src/index.js";
import { METHODS } from "../src/methods/registry.js";
import { POSTERIORS } from "../src/learners/posteriors.js";
import { clusters, sites, tilted, unlabelled } from "./shifts.js";
import { asTable, codes, records } from "./tables.js";

const posteriors = Object.keys(POSTERIORS);
const RULES = [
  { increasing: "a" },
  { ignore: "noise" },
  { parity: "group" },
  { when: { a: { min: 1 } }, then: { min: 0.5 } },
  { bounds: { min: 0.001 } },
];

/** Under 20 rows nothing is chosen by trials, which keeps the table of combinations quick. */
const small = (seed, count, task) =>
  records(seed, count, (normal, random) => {
    const a = 1.5 * normal();
    const y = task === "regression" ? 0.5 + 0.1 * a + 0.01 * normal() : a > 0 ? "yes" : "no";
    return { a, noise: normal(), group: ["u", "v"][random.integer(2)], site: `s${random.integer(2)}`, y };
  });

/** These learn much from the target's labelled rows alone, and get nine of them in place of five. */
const NEED_MORE = ["target-only", "augment", "hfa", "mechanism"];

/** Every fourth row, to span the range. */
const spread = (rows) => rows.toSorted((first, second) => first.a - second.a).filter((_, at) => at % 4 === 0);

// Each method meets both tasks, and over the table every posterior and every rule meets many methods.
const combinations = Object.entries(METHODS).flatMap(([method, { task: only }], at) =>
  (only ? [only] : ["classification", "regression"]).map((task, turn) => {
    const posterior = posteriors[(2 * at + turn) % posteriors.length];
    const rule = RULES[(at + 2 * turn) % RULES.length];
    // Parity takes 256 rows a step, which is too slow for all five members of an ensemble, twice over.
    return { method, task, posterior, rule: rule.parity && posterior === "ensemble" ? RULES[0] : rule };
  }),
);

/** Two members combine with a method as five do, and posteriors.test.ts tries all five. */
function shrinkEnsembles() {
  const spy = vi.spyOn(POSTERIORS, "ensemble").mockImplementation(({ klWeight, steps, trial }) => ({
    posterior: ensemble({ members: trial ? 1 : 2, klWeight: 3 * klWeight }),
    steps,
  }));
  onTestFinished(() => spy.mockRestore());
}

/** row-methods.test.ts fits these methods to these tasks. */
const ELSEWHERE = { transport: "classification", augment: "regression", hfa: "classification" };

test.each(combinations.filter(({ method, task }) => ELSEWHERE[method] !== task))(
  "$method for $task under $posterior and $rule learns, runs compiled and is saved",
  async ({ method, task, posterior, rule }) => {
    shrinkEnsembles();
    const { needs = [] } = METHODS[method];
    const drop = METHODS[method].task === "regression" ? ["group"] : [];
    const fresh = asTable(small(4, 200, task));
    // A flow cannot be learned from 19 rows.
    const rows = method === "mechanism" ? 400 : 19;
    const { model, report } = await fitTable(asTable(small(1, rows, task)), {
      ...{ label: "y", task, method, posterior, knowledge: [rule], domain: "site", drop },
      target: unlabelled(small(2, 60, task)),
      labelledTarget: needs.includes("labelledTarget")
        ? asTable(spread(small(3, NEED_MORE.includes(method) ? 33 : 17, task)))
        : undefined,
    });
    expect(report).toMatchObject({
      method,
      posterior,
      compiled: true,
      inputs: ["a", "noise", "group"].filter((name) => !drop.includes(name)),
    });
    expect(report.rules[0].target.share).toBeLessThan(rule.parity ? 1.01 : 0.15);
    const { rmse, accuracy } = await model.evaluate(fresh);
    // A constant has an RMSE of 0.15.
    if (task === "regression") expect(rmse).toBeLessThan(0.14);
    else expect(accuracy).toBeGreaterThan(0.65);
    expect(await (await loadModel(await model.toBytes())).predict(fresh)).toEqual(await model.predict(fresh));
  },
);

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
      return (await fitTable(asTable(clusters(1, 19)), { label: "y", method, target: table })).model.toBytes();
    }),
  );
  expect(given).toEqual(absent);
});

test("aligning features is warned of under label shift, and wins back part of what an offset costs", async () => {
  const source = asTable(clusters(1, 400));
  const fitted = (method, change) =>
    fitTable(source, { label: "y", method, target: unlabelled(clusters(2, 400, change)) });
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
