import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createKey, randomStream } from "@shiftwise/core";
import { afterAll, beforeAll, expect, test } from "vitest";

const cwd = mkdtempSync(join(tmpdir(), "shiftwise-"));
const run = (line) =>
  spawnSync(process.execPath, [join(import.meta.dirname, "../bin.js"), ...line.split(" ")], { cwd, encoding: "utf8" });
const json = (line) => JSON.parse(run(`${line} --json`).stdout);

/** Under 20 rows no trials choose the settings, which keeps these fits quick. */
function writeRows(name, seed, count, added = 0) {
  const random = randomStream(createKey(seed));
  const lines = Array.from({ length: count }, (_, row) => {
    const site = row % 2;
    const dose = random.normal() + 2 * site;
    return [dose, ["north", "south"][site], 2 * dose + added + 0.2 * random.normal()].join();
  });
  writeFileSync(join(cwd, name), ["dose,site,y", ...lines, ""].join("\n"));
}

beforeAll(() => {
  writeRows("train.csv", 1, 19);
  writeRows("few.csv", 2, 5, 2);
  writeRows("later.csv", 4, 5, 8);
  writeRows("new.csv", 3, 40, 8);
});
afterAll(() => rmSync(cwd, { recursive: true }));

test.each(["method", "posterior", "family"])("the help lists every --%s that fit takes, and no other", (flag) => {
  const { status, stderr } = run(`fit train.csv --label y --out refused --${flag} magic`);
  const help = run("fit --help").stdout.replaceAll(/\s+/g, " ");
  const listed = new RegExp(`--${flag} <name> (?:how to adapt: )?(.*?) \\(default`).exec(help)[1];
  expect(status).toBeGreaterThan(0);
  expect(listed.split(/, | or /)).toEqual(/Choose from (.*)\./.exec(stderr)[1].split(", "));
});

test("--labelled-target reaches auto, and --from goes on from a model and writes its report", () => {
  const first = json(
    "fit train.csv --label y --drop site --labelled-target few.csv --posterior map --effort quick --jobs 1 --out first",
  );
  expect(first).toMatchObject({ method: "update", posterior: "map", expected: { metric: "rmse" }, model: "first" });
  // The target's level is 2 higher.
  expect(first.reasons.join(" ")).toContain("the mean prediction rose");
  const tuned = json("fit later.csv --label y --from first --report page.html --jobs 1 --out second");
  expect(tuned).toMatchObject({ method: "update", rows: 5, inputs: ["dose"] });
  expect(readFileSync(join(cwd, "page.html"), "utf8")).toContain("is updated with 5 labelled");
  expect(json("evaluate second new.csv").rmse).toBeLessThan(json("evaluate first new.csv").rmse / 2);
});

test("--domain is no input, and predict conditions on it", () => {
  const { inputs, domains } = json(
    "fit train.csv --label y --domain site --method latent-domain --jobs 1 --out latent",
  );
  expect([inputs, domains.map(({ name }) => name)]).toEqual([["dose"], ["north", "south"]]);
  const [grouped, whole] = [" --domain site", ""].map((flag) => run(`predict latent new.csv${flag}`).stdout);
  expect(grouped.trim().split("\n")).toHaveLength(41);
  expect(grouped).not.toBe(whole);
  expect(run("fit few.csv --label y --from latent --out refused").stderr).toMatch(/needs no retraining/);
});
