import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, describe, expect, test } from "vitest";

const PACKAGE = path.resolve(import.meta.dirname, "..");
const scratch = mkdtempSync(path.join(tmpdir(), "shiftwise-backend-"));
afterAll(() => rmSync(scratch, { recursive: true }));

/** Runs the built package in a new process, which must print nothing but the JSON of what `body` returns. */
function run(body: string, { modules = "", entry = "@shiftwise/backend" } = {}): unknown {
  const script = `
    import { RANDOM_KERNEL, tf, useBackend } from "${entry}";
    const failure = (name) => useBackend(name).catch(({ name, code, message }) => [name, code, message].join(" | "));
    const works = () => [tf.getBackend(), tf.grad(tf.grad(tf.exp))(tf.scalar(0)).arraySync()];
    console.log(JSON.stringify(await (async () => { ${body} })()));`;
  const { stdout, stderr } = spawnSync(process.execPath, ["--input-type=module", "--eval", script], {
    cwd: PACKAGE,
    env: { ...process.env, NODE_PATH: modules },
    encoding: "utf8",
  });
  expect(stderr).toBe("");
  return JSON.parse(stdout);
}

/** A node_modules folder with a stand-in for @tensorflow/tfjs-node, beside our tfjs or a copy of its own. */
function withPeer(source: string, tfjs: "shared" | "second copy"): string {
  const modules = path.join(mkdtempSync(path.join(scratch, "peer-")), "node_modules");
  const install = (name: string, text: string) => {
    mkdirSync(path.join(modules, name), { recursive: true });
    writeFileSync(path.join(modules, name, "index.js"), text);
  };
  install("@tensorflow/tfjs-node", source);
  if (tfjs === "second copy") install("@tensorflow/tfjs", "");
  else symlinkSync(path.join(PACKAGE, "node_modules/@tensorflow/tfjs"), path.join(modules, "@tensorflow/tfjs"));
  return modules;
}

/** A node_modules folder with a stand-in for Dawn on a machine that has no GPU. */
function withoutAdapter(): string {
  const modules = mkdtempSync(path.join(scratch, "dawn-"));
  const source = "module.exports = { globals: {}, create: () => ({ requestAdapter: async () => null }) };";
  writeFileSync(path.join(modules, "webgpu.js"), source);
  return modules;
}

test("importing registers nothing", () => {
  const body = `return [tf.getGradient("Exp").outputsToSave, !tf.getKernel(RANDOM_KERNEL.name, "cpu"),
    !tf.findBackendFactory("wasm")]`;
  expect(run(body)).toEqual([[true], true, true]);
});

test("the default is wasm, then whatever was chosen last, and nothing is registered twice", () => {
  const body = `
    const first = await useBackend();
    const registered = () => [tf.getGradient("Exp"), tf.getKernel("Sum", "wasm"), tf.engine().customGrad];
    const before = registered();
    const later = [await useBackend("cpu"), await useBackend(), works(), await useBackend("wasm")];
    return [first, ...later, registered().every((part, at) => part === before[at])]`;
  expect(run(body)).toEqual(["wasm", "cpu", "cpu", ["cpu", 1], "wasm", true]);
});

test("overlapping calls take effect in order", () => {
  const body = `return [await Promise.all([useBackend(), useBackend(), useBackend("cpu"), useBackend()]), works()]`;
  expect(run(body)).toEqual([
    ["wasm", "wasm", "cpu", "cpu"],
    ["cpu", 1],
  ]);
});

describe("a failure says how to mend it, and leaves the earlier backend working", () => {
  const failsToStart = `const tf = require("@tensorflow/tfjs");
    tf.registerBackend("tensorflow", () => { throw new Error("no device"); });`;
  test.each([
    ["an unknown name", "cuda", () => "", /UNKNOWN_BACKEND.*"cuda".*cpu, wasm, node, node-gpu/],
    ["an absent peer", "node-gpu", () => "", /BACKEND_UNAVAILABLE.*npm install @tensorflow\/tfjs-node-gpu/],
    ["absent WebGPU peers", "webgpu", () => "", /npm install webgpu @tensorflow\/tfjs-backend-webgpu/],
    ["no GPU", "webgpu", withoutAdapter, /BACKEND_UNAVAILABLE.*found no GPU.*driver/],
    ["webgl under Node", "webgl", () => "", /BACKEND_UNAVAILABLE.*only in a browser/],
    ["an unbuilt peer", "node", () => withPeer(`throw Error("no addon")`, "shared"), /no addon.*npm rebuild/],
    ["a second tfjs", "node", () => withPeer("", "second copy"), /second copy.*npm dedupe/],
    ["a peer that does not start", "node", () => withPeer(failsToStart, "shared"), /did not start/],
  ])("%s", (_, name, modules, message) => {
    const body = `await useBackend("cpu"); return [await failure("${name}"), works(), await useBackend()]`;
    const [error, ...after] = run(body, { modules: modules() }) as [string, ...unknown[]];
    expect(error).toMatch(/^InputError/);
    expect(error).toMatch(message);
    expect(after).toEqual([["cpu", 1], "cpu"]);
  });
});

test("the browser build names no Node module, runs on wasm, and refuses the native backends", () => {
  const imported = readFileSync(path.join(PACKAGE, "dist/index.js"), "utf8").matchAll(/(?:from |import\()(".+?")\)?;/g);
  expect(new Set([...imported].map(([, specifier]) => specifier))).toEqual(
    new Set(['"@shiftwise/core"', '"@tensorflow/tfjs"', '"@tensorflow/tfjs-backend-wasm"']),
  );
  const body = `await useBackend(); return [await failure("node"), works()]`;
  expect(run(body, { entry: "./dist/index.js" })).toEqual([expect.stringMatching(/only under Node/), ["wasm", 1]]);
});

test.runIf(process.env.SHIFTWISE_NATIVE)("node-gpu loads quietly where Node lacks the old util checks", () => {
  const body = `
    const { default: util } = await import("node:util");
    delete util.isNullOrUndefined;
    delete util.isArray;
    return [await useBackend("node-gpu"), works(), await failure("node"), await useBackend("wasm"), works()]`;
  expect(run(body, { modules: process.env.SHIFTWISE_NATIVE })).toEqual([
    "node-gpu",
    ["tensorflow", 1],
    expect.stringMatching(/has loaded "node-gpu"/),
    "wasm",
    ["wasm", 1],
  ]);
});
