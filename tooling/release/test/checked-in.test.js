import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { apiReports } from "../api-report.js";
import { rootManifest } from "../root-manifest.js";
import { readJson, root } from "../workspace.js";

const MEND = "If the change is meant, run `npm run sync` and commit the result";
const reports = apiReports();

test.each(Object.keys(reports))("%s is the package's public API", (path) => {
  expect(reports[path], MEND).toBe(readFileSync(join(root, path), "utf8"));
});

test("no API report outlives its package", () => {
  const paths = readdirSync(join(root, "api")).map((name) => `api/${name}`);
  expect(paths.sort(), MEND).toEqual(Object.keys(reports).sort());
});

test("the root package.json lists the libraries that the command needs", () => {
  expect(rootManifest(), MEND).toEqual(readJson(root, "package.json"));
});
