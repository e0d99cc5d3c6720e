import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import { afterAll, beforeAll, test } from "vitest";
import { packAll, tarballName } from "../tarballs.js";
import { cli, entryPoints, packages, readJson, root, run, withDependencies } from "../workspace.js";
import { emptyFolder, expectWorkingCommand, install, runExample } from "./support.js";

const tarballs = mkdtempSync(join(tmpdir(), "shiftwise-tarballs-"));
const tarballOf = (manifest) => join(tarballs, tarballName(manifest));
beforeAll(() => packAll(tarballs));
afterAll(() => rmSync(tarballs, { recursive: true }));

const architecture = readFileSync(join(root, "docs/architecture.md"), "utf8");
const isPlain = ({ id }) => architecture.includes(`packages/${id}/README.md) (plain)`);

test.concurrent("the standalone tarball installs a command that fits and predicts", async (context) => {
  const folder = emptyFolder(context);
  await install(folder, "--ignore-scripts", tarballOf({ name: "shiftwise", version: cli.version }));
  await expectWorkingCommand(folder, context);
});

test.concurrent.for(packages)("$name installs alone and runs its example", async (manifest, context) => {
  const { expect } = context;
  const folder = emptyFolder(context);
  // The tarballs of its dependencies stand in for a registry.
  await install(folder, "--ignore-scripts", ...withDependencies(manifest).map(tarballOf));

  const installed = Object.keys(readJson(folder, "package-lock.json").packages);
  expect(installed.some((path) => path.includes("@tensorflow/"))).toBe(!isPlain(manifest));
  for (const file of ["LICENSE", "README.md"])
    expect(existsSync(join(folder, "node_modules", manifest.name, file)), file).toBe(true);

  expect(await runExample(manifest, folder)).not.toMatch(/\bNaN\b|\bundefined\b/);
  const imports = entryPoints(manifest).map(({ specifier }) => `import "${specifier}";`);
  if (imports.length > 1) await run(process.execPath, ["--input-type=module", "-e", imports.join("")], { cwd: folder });
});

test.concurrent.for(packages)("$name passes publint and attw", async (manifest, { expect }) => {
  const tarball = new Uint8Array(readFileSync(tarballOf(manifest))).buffer;
  const { messages, pkg } = await publint({ pack: { tarball }, strict: true, level: "warning" });
  expect(messages.map((message) => formatMessage(message, pkg))).toEqual([]);

  if (entryPoints(manifest).length === 0) return;
  const attw = join(import.meta.dirname, "../node_modules/.bin/attw");
  await run(attw, [tarballOf(manifest), "--profile=esm-only", "--no-definitely-typed", "--format=ascii"]);
});
