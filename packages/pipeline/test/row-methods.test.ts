import { createKey } from "@shiftwise/core";
import { describe, expect, test } from "vitest";
import { fitTable, loadModel } from "../src/index.js";
import { jointShares } from "../src/methods/jcpot.js";
import { transported } from "../src/methods/transport.js";
import { reportOnFit } from "../src/report/index.js";
import { clusters, tilted, unlabelled } from "./shifts.js";
import { fitWithoutTrials } from "./short-fit.js";
import { asTable, codes, mean, records } from "./tables.js";

const fit = (rows, options) => fitTable(asTable(rows), { label: "y", ...options });
const fitOnce = (rows, options) => fitWithoutTrials(asTable(rows), { label: "y", ...options });
const at = (site, rows) => rows.map((row) => ({ ...row, site }));
const reopened = async (model) => loadModel(await model.toBytes());
/** The loss of a baseline, which a named method is cross-validated beside. */
const lossOf = ({ candidates }, method) => candidates.find(({ name }) => name === method).loss;

describe("transport", () => {
  test("undoes an instrument that bends its readings", async () => {
    const bent = (rows) => rows.map((row) => ({ ...row, a: 2 * Math.exp(row.a), b: 2 * Math.exp(row.b) }));
    const [source, fresh] = [tilted(1, 90, 0, true), asTable(bent(tilted(3, 500, 0, true)))];
    const { model, report } = await fitOnce(source, { method: "transport", target: unlabelled(bent(tilted(2, 200))) });
    const unadapted = mean(bent(tilted(3, 500, 0, true)).map(({ a, b, y }) => 2 * a > b === (y === "yes")));
    expect((await (await reopened(model)).evaluate(fresh)).accuracy).toBeGreaterThan(unadapted + 0.1);
    expect(report.method).toBe("transport");
  });

  const around = (seed, count, centre, isClasses) =>
    records(seed, count, (normal) => {
      const [a, b] = [centre + normal(), normal()];
      const amount = 2 * a - b + 0.3 * normal();
      return { a, b, y: isClasses ? String(amount > 0) : amount };
    });

  test.each([false, true])("warns of erasing a real move, and its doubt covers it (classes: %s)", async (isClasses) => {
    const target = unlabelled(around(2, 80, 1.5, isClasses));
    const { model, report } = await fit(around(1, 60, 0, isClasses), { method: "transport", target });
    const { rmse, accuracy = rmse, coverage } = await model.evaluate(asTable(around(3, 300, 1.5, isClasses)));
    expect(codes(report)).toContain("MOVED_FAR");
    expect(coverage).toBeGreaterThan(0.8);
    expect(accuracy).toBeGreaterThan(report.expected.low);
    expect(accuracy).toBeLessThan(report.expected.high);
  });

  test("takes no yes-and-no column for a number", async () => {
    const rows = tilted(1, 30).map(({ a, y }) => ({ smoker: a > 0 ? "yes" : "no", y }));
    await expect(fit(rows, { method: "transport", target: unlabelled(rows) })).rejects.toThrow(/moves numbers/);
  });

  test("moves rows past its sample too, reads no label, and leaves categories, gaps and ignored columns", () => {
    const features = [
      { column: "a", role: "value" },
      { column: "a", role: "missing" },
      { column: "kind", role: "category" },
      { column: "ignored", role: "value" },
    ];
    const side = (seed, rows, move) => {
      const made = records(seed, rows, (normal, random) => [
        ...(random.uniform() < 0.05 ? [0, 1] : [move(normal()), 0]),
        random.integer(2),
        move(normal()),
      ]);
      return { x: { rows, cols: 4, data: Float32Array.from(made.flat()) }, columns: {}, y: new Float64Array(rows) };
    };
    const data = { source: side(1, 1500, (value) => value), target: side(2, 200, (value) => 5 + 2 * value), features };
    const move = (y) =>
      transported({ ...data, source: { ...data.source, y } }, [{ kind: "ignore", columns: ["ignored"] }], createKey(0))
        .x.data;
    const [before, after] = [data.source.x.data, move(data.source.y)];
    const isMoved = (cell) => cell % 4 === 0 && before[cell + 1] === 0;
    const errors = [...before.keys()].filter(isMoved).map((cell) => Math.abs(after[cell] - 5 - 2 * before[cell]));
    expect(mean(errors)).toBeLessThan(0.5);
    expect(after.filter((_, cell) => !isMoved(cell))).toEqual(before.filter((_, cell) => !isMoved(cell)));
    expect(move(data.source.y.map((_, row) => row % 2))).toEqual(after);
  });
});

test("jcpot finds the target's class shares, and weights each source to them", async () => {
  const source = [0.5, 0.8].flatMap((share, site) => at(`s${site}`, clusters(site + 1, 45, { share, apart: 2 })));
  const target = unlabelled(clusters(3, 200, { share: 0.15, apart: 2 }));
  const { model, report, detail } = await fitOnce(source, { method: "jcpot", domain: "site", target });
  const isYes = source.map(({ y }) => y === "yes");
  const share = mean(detail.weights.values.map((weight, row) => weight * isYes[row]));
  expect(Math.abs(share - 0.15)).toBeLessThan(0.1);
  expect(report.reasons[0]).toContain(`"yes" ${Math.round(100 * share)}%`);
  const { prediction } = await (await reopened(model)).predict(asTable(clusters(4, 500, { share: 0.15, apart: 2 })));
  expect(Math.abs(mean(prediction.map((label) => label === "yes")) - 0.15)).toBeLessThan(0.06);
});

test("columns that say nothing of the class do not draw jcpot's shares toward equal ones", () => {
  const side = (seed, rows, share) => {
    const y = new Float64Array(rows).map((_, row) => Number(row < share * rows));
    const noise = records(seed, rows, (normal) => Array.from({ length: 9 }, () => normal()));
    const data = Float32Array.from(noise.flatMap(([first, ...rest], row) => [(first + 3 * y[row]) / 1.8, ...rest]));
    return { x: { rows, cols: 9, data }, y, columns: {}, domains: y.map((_, row) => row % 2) };
  };
  const features = [..."abcdefghi"].map((column) => ({ column, role: "value" }));
  const data = { source: side(1, 200, 0.5), target: side(2, 200, 0.15), features };
  expect(jointShares(data, { rules: [], classes: 2 }, createKey(0)).shares[1]).toBeCloseTo(0.15, 1);
});

test("augment shares the slopes that agree, learns the one that differs, and can be trained on", async () => {
  const rows = (seed, count, tilt) =>
    records(seed, count, (normal) => {
      const [a, b, c, d, e] = [normal(), normal(), normal(), normal(), normal()];
      return { a, b, c, d, e, y: a - b + c - d + tilt * e + 0.1 * normal() };
    });
  const source = [-1, 0].flatMap((tilt, site) => at(`s${site}`, rows(site + 1, 45, tilt)));
  const { model, report } = await fit(source, {
    ...{ method: "augment", domain: "site" },
    labelledTarget: asTable(rows(3, 15, 1.5)),
  });
  expect(lossOf(report, "augment")).toBeLessThan(
    Math.min(lossOf(report, "source-only"), lossOf(report, "target-only")),
  );
  const [from, fresh] = [await reopened(model), asTable(rows(4, 300, 1.5))];
  const { rmse, coverage } = await from.evaluate(fresh);
  // The sources' mean rule is off by 2.
  expect(rmse).toBeLessThan(1);
  expect(coverage).toBeGreaterThan(0.8);
  expect((await (await fit(rows(5, 5, 1.5), { from })).model.evaluate(fresh)).rmse).toBeLessThan(1.2);
});

/** One mixing of three components, whose means and spreads differ by site. */
function mixed(site, seed, count) {
  const [own] = records(100 + site, 1, (normal, random) =>
    [1, 1, 0.15].map((size) => [normal(), size * (0.3 + 1.2 * random.uniform())]),
  );
  return records(1000 * seed + site, count, (normal) => {
    const [s, t, u] = own.map(([centre, spread]) => centre + spread * normal());
    return { site: `s${site}`, a: s + 0.5 * u, b: t - 0.5 * s, y: s + t + 2 * u };
  });
}

test("mechanism beats both baselines, and its expected error does not leak through the made rows", async () => {
  const source = [1, 2, 3, 4, 5, 6, 7, 8].flatMap((site) => mixed(site, 1, 40));
  const labelledTarget = asTable(mixed(0, 2, 9));
  const { model, report } = await fit(source, { method: "mechanism", domain: "site", labelledTarget });
  const { rmse, coverage } = await (await reopened(model)).evaluate(asTable(mixed(0, 3, 400)));
  expect(lossOf(report, "mechanism")).toBeLessThan(
    Math.min(lossOf(report, "source-only"), lossOf(report, "target-only")),
  );
  expect(report.expected.high).toBeGreaterThan(rmse);
  // The prior's weight is raised with the number of made rows, past any that the plan can choose.
  expect(report.settings.klWeight).toBeGreaterThan(0.5);
  expect(coverage).toBeGreaterThan(0.8);
});

test("hfa predicts from columns that the training table lacks, and says how little it gains", async () => {
  const renamed = (rows) => rows.map(({ a, b, y }) => ({ dose: 10 * a, kind: b > 0 ? "p" : "q", y }));
  const given = { source: asTable(clusters(1, 200)), labelledTarget: asTable(renamed(tilted(2, 40, 1, true))) };
  const fitted = await fitTable(given.source, {
    ...{ label: "y", method: "hfa", drop: ["d"], knowledge: [{ increasing: "dose" }, { ignore: "kind" }] },
    labelledTarget: given.labelledTarget,
  });
  const model = await reopened(fitted.model);
  expect(model.inputs).toEqual(["dose"]);
  const { data } = (await model.predict(asTable(["p", "q"].map((kind) => ({ dose: 1, kind }))))).probabilities;
  expect(data[0]).toBeCloseTo(data[2], 6);
  expect((await model.evaluate(asTable(renamed(tilted(3, 300, 1, true))))).accuracy).toBeGreaterThan(0.85);
  expect(fitted.report.candidates.map(({ name }) => name)).toEqual(["hfa", "target-only"]);
  expect(codes(fitted.report)).toContain("LITTLE_TRANSFER");
  expect((await reportOnFit(fitted, given)).verdict.headline).toMatch(/rests on the labelled target/);
});

const sited = (rows) => rows.map((row, place) => ({ ...row, site: `s${place % 2}` }));
const few = asTable(tilted(2, 8));
const mechanism = { method: "mechanism", domain: "site", labelledTarget: few };
const withKind = (rows) => rows.map((row) => ({ ...row, kind: row.a > 0 ? "p" : "q" }));

test.each([
  [/"transport" .* has only 8/, tilted(1, 30), { method: "transport", target: few }],
  [/"jcpot" needs a column of at least two/, tilted(1, 30, 0, true), { method: "jcpot", target: few }],
  [/"mechanism" is defined on amounts/, tilted(1, 30, 0, true), { ...mechanism, labelledTarget: undefined }],
  [/"mechanism" .* categories of "kind"/, withKind(tilted(1, 30)), mechanism],
  [/"mechanism" .* gaps in "b"/, [...tilted(1, 30), { a: 1, y: 1 }], mechanism],
  [
    /"mechanism" .* gaps in "a"/,
    tilted(1, 30),
    { ...mechanism, labelledTarget: asTable([...tilted(2, 3), { b: 1, y: 1 }]) },
  ],
  [/"mechanism" needs 6 labelled/, tilted(1, 30), { ...mechanism, labelledTarget: asTable(tilted(2, 5)) }],
  [/"mechanism" needs two domains of 5 rows/, tilted(1, 8), mechanism],
  [/"hfa" needs labelled target rows/, tilted(1, 30), { method: "hfa" }],
  [/"hfa" .* 6 or more/, tilted(1, 30), { method: "hfa", labelledTarget: asTable(tilted(2, 5)) }],
])("%s is said before any training", async (message, rows, options) => {
  await expect(fit(sited(rows), { ...options, onProgress: () => expect.unreachable() })).rejects.toThrow(message);
});
