import { createKey, randomStream } from "@shiftwise/core";
import { describe, expect, test } from "vitest";
import { fitEncoder, restoreEncoder, tableFromRecords, withEffects, withTypes } from "../src/index.js";

const random = randomStream(createKey(1));
const range = (count) => Array.from({ length: count }, (_, at) => at);
const codesOf = (warnings) => warnings.map(({ code }) => code);

function learn(cells, labels, types?) {
  const table = withTypes(tableFromRecords(cells.map((cell) => ({ cell }))), types);
  const options = { targets: () => [Float64Array.from(labels)], folds: () => cells.map((_, row) => row % 5) };
  return withEffects(fitEncoder(table, ["cell"]), table, ["cell"], options);
}

function encode(encoder, cells) {
  const { x, ...rest } = encoder.encode(tableFromRecords(cells.map((cell) => ({ cell }))));
  const at = encoder.features.findIndex(({ role }) => role === "effect");
  return { ...rest, effects: cells.map((_, row) => x.data[row * x.cols + at]) };
}

function correlation(first, second) {
  const centred = (values) =>
    Array.from(values, (value) => value - values.reduce((sum, each) => sum + each, 0) / values.length);
  const dot = (a, b) => a.reduce((sum, each, at) => sum + each * b[at], 0);
  const [a, b] = [centred(first), centred(second)];
  return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
}

describe("a column of many levels", () => {
  const truth = range(400).map(() => random.normal());
  const codes = range(2400).map(() => random.integer(400));
  const cells = codes.map((code) => `z${code}`);
  const labels = codes.map((code) => truth[code] + random.normal());
  const { encoder, crossFitted } = learn(cells, labels);

  test("gets each level's effect, in any spelling and after saving", () => {
    const saved = restoreEncoder(JSON.parse(JSON.stringify(encoder.spec)));
    const { effects } = encode(
      saved,
      range(400).map((code) => ` Z${code}`),
    );
    // Six rows of each level allow about 0.92.
    expect(correlation(effects, truth)).toBeGreaterThan(0.85);
    expect(encoder.warnings).toEqual([]);
  });

  test("a training row's value owes nothing to its own label", () => {
    const noise = labels.map((label, row) => label - truth[codes[row]]);
    expect(correlation(encode(encoder, cells).effects, noise)).toBeGreaterThan(0.1);
    expect(Math.abs(correlation(crossFitted[0], noise))).toBeLessThan(0.05);
  });

  test("a new level is a gap in the effect, and a known one that has no indicator is none", () => {
    const rare = cells.find(
      (cell) => encoder.spec.columns[0].effects.levels.includes(cell) && !encoder.columns[0].categories.includes(cell),
    );
    const { gaps, effects, warnings } = encode(encoder, [rare, "new"]);
    expect([gaps.map(({ rows, features }) => [rows, features]), effects[1], codesOf(warnings)]).toEqual([
      [[[1], [100]]],
      0,
      ["UNSEEN_CATEGORY"],
    ]);
  });

  test("stays pooled if its levels say nothing", () => {
    const idle = learn(
      cells,
      cells.map(() => random.normal()),
    );
    expect([idle.crossFitted, codesOf(idle.encoder.warnings)]).toEqual([[], ["CATEGORIES_POOLED"]]);
  });
});

describe("text", () => {
  const fillers = range(60).map((at) => String.fromCharCode(97 + (at % 26), 97 + Math.floor(at / 26), 120));
  const cells = range(600).map(
    (row) =>
      `${["Senior", "junior", "部長", ""][row % 4]} ${fillers[random.integer(60)]}-${fillers[random.integer(60)]}`,
  );
  const labels = cells.map((_, row) => [1, -1, 2, 0][row % 4] + 0.3 * random.normal());

  test("gives the effects of its words, in any case and script", () => {
    const { encoder } = learn(cells, labels);
    expect([encoder.columns[0].type, encoder.warnings]).toEqual(["text", []]);
    const { effects, gaps } = encode(encoder, ["JUNIOR cook", "cook", "senior, cook", "営業部長"]);
    expect(effects).toEqual(effects.toSorted((a, b) => a - b));
    expect(new Set(effects).size).toBe(4);
    expect(gaps[0].rows).toEqual([1]);
  });

  test("may be asked for by its type", () => {
    expect(learn(cells, labels, { cell: "text" }).encoder.columns[0].type).toBe("text");
  });

  test("identifiers stay out, even where a part of them names a subject", () => {
    const ids = range(600).map((row) => `p${row >> 2}-visit${row % 4}`);
    const { encoder } = learn(
      ids,
      ids.map((_, row) => Math.sin(row >> 2)),
    );
    expect([encoder.features, codesOf(encoder.warnings)]).toEqual([[], ["IDENTIFIER_COLUMN"]]);
  });

  test("the encoder holds no cell or word that fewer than three rows have", () => {
    const { encoder } = learn(cells.with(0, "Senior secret").with(4, "Senior secret"), labels);
    expect(JSON.stringify(encoder.spec)).not.toContain("secret");
  });

  test("weights that do not fit their terms are refused", () => {
    const spec = structuredClone(learn(cells, labels).encoder.spec);
    spec.columns[0].effects.words.pop();
    expect(() => restoreEncoder(spec)).toThrow("damaged");
  });
});
