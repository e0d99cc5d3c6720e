import { describe, expect, test } from "vitest";
import { fitTable } from "../src/index.js";
import { sharingTrials } from "./shared-trials.js";
import { clusters, tilted, unlabelled } from "./shifts.js";
import { fitWithoutTrials } from "./short-fit.js";
import { asTable, codes, mean, records } from "./tables.js";

/** The loss on fresh target rows of each method, and auto's report. Only auto gets the first `labels` of the target. */
async function contest(source, target, fresh, methods, labels = 0) {
  const losses = {};
  const runner = sharingTrials();
  let report;
  for (const method of ["source-only", ...methods, "auto"]) {
    const labelledTarget = method === "auto" && labels > 0 ? asTable(target.slice(0, labels)) : undefined;
    const fitted = await fitTable(asTable(source), {
      label: "y",
      method,
      target: unlabelled(target),
      labelledTarget,
      runner,
    });
    const { rmse, logLoss } = await fitted.model.evaluate(asTable(fresh));
    losses[method] = rmse ?? logLoss;
    report = fitted.report;
  }
  const gain = (method) => losses["source-only"] - losses[method];
  return { report, gain: gain("auto"), best: Math.max(...methods.map(gain)), losses };
}

describe("auto recovers at least half of what the best method gains", () => {
  test("under label shift", async () => {
    const changed = { share: 0.1, apart: 0.6 };
    const { report, gain, best } = await contest(
      clusters(1, 600, { apart: 0.6 }),
      clusters(2, 600, changed),
      clusters(3, 2000, changed),
      ["label-shift", "importance"],
    );
    expect(report.method).toBe("label-shift");
    expect(best).toBeGreaterThan(0.08);
    expect(gain).toBeGreaterThan(best / 2);
  });

  test("under an offset in every sensor, which a few labels confirm", async () => {
    const changed = { offset: 1.5 };
    const { report, gain, best } = await contest(
      clusters(4, 400),
      clusters(5, 400, changed),
      clusters(6, 2000, changed),
      ["offset"],
      20,
    );
    expect(report.reasons[0]).toMatch(/constant offset in "a", "b", "c", "d".*confirm/);
    expect(best).toBeGreaterThan(0.3);
    expect(gain).toBeGreaterThan(best / 2);
  });

  test("under covariate shift, where a rule keeps the model from fitting both parts", async () => {
    // The label falls and then rises with `a`, and most source rows lie where it falls.
    const rows = (seed, count, centre, spread) =>
      records(seed, count, (normal) => {
        const a = centre + spread * normal();
        return { a, b: normal(), y: a ** 2 + 0.3 * normal() };
      });
    const losses = {};
    for (const method of ["source-only", "importance", "auto"]) {
      const options = { label: "y", method, knowledge: "- increasing: a", target: unlabelled(rows(11, 500, 0.8, 0.4)) };
      const fit = method === "auto" ? fitTable : fitWithoutTrials;
      const { model } = await fit(asTable(rows(10, 500, -0.4, 1)), options);
      losses[method] = (await model.evaluate(asTable(rows(12, 1000, 0.8, 0.4)))).rmse;
    }
    expect(losses.importance).toBeLessThan(0.8 * losses["source-only"]);
    expect(losses.auto).toBeLessThan((losses["source-only"] + losses.importance) / 2);
  });
});

test("a normal population that merely moved is not taken for an offset, and a precise line is continued", async () => {
  const rows = (seed, count, centre) =>
    records(seed, count, (normal) => {
      const [a, b] = [centre + normal(), normal()];
      return { a, b, y: 3 * a - b + 0.3 * normal() };
    });
  const { model, report } = await fitTable(asTable(rows(1, 400, 0)), {
    label: "y",
    target: unlabelled(rows(2, 400, 5)),
  });
  expect(report.method).toBe("source-only");
  expect(report.reasons.join()).toMatch(/use --method offset/);
  expect(codes(report)).toContain("NO_OVERLAP");
  const { rmse, coverage } = await model.evaluate(asTable(rows(3, 500, 5)));
  // Holding the edge's value would miss by 7.
  expect(rmse).toBeLessThan(1.5);
  expect(coverage).toBeGreaterThan(0.85);
});

test("with no shift it does not adapt, covers 90%, and expects what it then scores", async () => {
  const { model, report } = await fitTable(asTable(clusters(1, 1000, { apart: 0.5 })), {
    label: "y",
    target: unlabelled(clusters(2, 1000, { apart: 0.5 })),
  });
  const { accuracy, coverage } = await model.evaluate(asTable(clusters(3, 3000, { apart: 0.5 })));
  expect([report.method, report.warnings]).toEqual(["source-only", []]);
  expect(Math.abs(coverage - 0.9)).toBeLessThan(0.04);
  expect(report.expected.metric).toBe("accuracy");
  expect(Math.abs(report.expected.value - accuracy)).toBeLessThan(0.05);
  expect([report.expected.low < accuracy, accuracy < report.expected.high]).toEqual([true, true]);
});

test("held-out domains widen the intervals for a new one, while the noise stays the noise", async () => {
  const rows = (first, count) =>
    Array.from({ length: count }, (_, at) => first + at).flatMap((site) => {
      const [{ bias }] = records(site, 1, (normal) => ({ bias: 2 * normal() }));
      return records(100 + site, 40, (normal) =>
        ((a) => ({ site: `s${site}`, a, place: Math.sin(7 * site), y: 5 * a + bias + 0.5 * normal() }))(normal()),
      );
    });
  const { model } = await fitTable(asTable(rows(0, 12)), { label: "y", domain: "site" });
  expect((await model.evaluate(asTable(rows(12, 40)))).coverage).toBeGreaterThan(0.82);
  const { aleatoric, epistemic } = await model.predict(asTable(rows(12, 5)));
  expect(mean(aleatoric)).toBeLessThan(2.4);
  expect(mean(epistemic)).toBeGreaterThan(0.3);
});

test("a few target labels show a changed rule, which auto then learns", async () => {
  const { model, report } = await fitTable(asTable(tilted(1, 300)), {
    label: "y",
    labelledTarget: asTable(tilted(2, 30, 2)),
  });
  expect(report.candidates.map(({ name }) => name)).toEqual(
    expect.arrayContaining(["pooled", "fine-tune", "target-only", "source-only"]),
  );
  const { rmse } = await model.evaluate(asTable(tilted(3, 500, 2)));
  // The source's rule would miss by 2.
  expect(rmse).toBeLessThan(0.6);
  expect(report.expected.value).toBeLessThan(1);
});

test("a skewed column with wild cells is still learned from", async () => {
  const rows = (seed, count) =>
    records(seed, count, (normal) => {
      const size = 2.5 * normal();
      return { income: Math.exp(size), other: normal(), y: size + 0.3 * normal() };
    });
  const { model } = await fitTable(asTable(rows(1, 500)), { label: "y" });
  expect((await model.evaluate(asTable(rows(2, 1000)))).rmse).toBeLessThan(0.8);
});

test("a leak, a counter and too few calibration rows are warned of", async () => {
  const rows = tilted(1, 60).map((row, at) => ({ id: at + 1, ...row, copy: 2 * row.y }));
  const { warnings } = (await fitTable(asTable(rows), { label: "y" })).report;
  expect(warnings.map(({ code, message }) => [code, /column "(\w+)"/.exec(message)?.[1]])).toEqual([
    ["IDENTIFIER_COLUMN", "id"],
    ["LIKELY_LEAK", "copy"],
    ["FEW_CALIBRATION_ROWS", undefined],
  ]);
});

test("a weekly pattern in a date is carried into the next month", async () => {
  const days = records(1, 330, (normal) => ({ noise: normal() })).map(({ noise }, at) => {
    const day = new Date(Date.UTC(2024, 0, 1 + at));
    return { day: day.toISOString().slice(0, 10), y: (day.getUTCDay() % 6 === 0 ? 10 : 0) + noise };
  });
  const { model } = await fitTable(asTable(days.slice(0, 300)), { label: "y" });
  // The trend alone would miss by 4.6.
  expect((await model.evaluate(asTable(days.slice(300)))).rmse).toBeLessThan(1.5);
});
