import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  existsSync,
  linkSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";

const cwd = mkdtempSync(join(tmpdir(), "shiftwise-"));
const at = (name) => join(cwd, name);
const read = (name) => readFileSync(at(name), "latin1");
const filesLike = (start) => readdirSync(cwd).filter((name) => name.startsWith(start));

/** `before` is shell text that sets the scene. The command then takes the shell's place, and so gets its signals. */
function start(line, before = "") {
  const command = [process.execPath, join(import.meta.dirname, "../bin.js")];
  const child = spawn("sh", ["-c", `${before} exec "$@" ${line}`, "sh", ...command], { cwd });
  child.stdout.resume();
  const ended = Promise.all([once(child, "close"), text(child.stderr).catch(() => "")]);
  return { child, ended: ended.then(([[status, signal], stderr]) => ({ status, signal, stderr })) };
}
const run = (line, before?) => start(line, before).ended;

const FIT = "fit train.csv --label y --effort quick";
beforeAll(async () => {
  const rows = Array.from({ length: 10 }, (_, row) => `${Math.sin(row)},${Math.sin(row) + 0.2 * Math.cos(7 * row)}\n`);
  writeFileSync(at("train.csv"), `x,y\n${rows.join("")}`);
  writeFileSync(at("many.csv"), `x,y\n${rows.join("").repeat(300)}`);
  expect(await run(`${FIT} --out whole --resume`)).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("There is no whole.checkpoint, so the fit starts afresh"),
  });
});
afterAll(() => rmSync(cwd, { recursive: true }));

test("through a kill and a Ctrl-C the earlier model stays whole, and --resume ends on the unbroken one", async () => {
  writeFileSync(at("model"), "earlier");
  async function signalled(flags, signal) {
    const checkpoint = () => existsSync(at("model.checkpoint")) && read("model.checkpoint");
    const before = checkpoint();
    const { child, ended } = start(`${FIT} --out model --checkpoint-every 0 ${flags}`);
    await vi.waitUntil(() => checkpoint() !== before, { timeout: 60_000, interval: 10 });
    child.kill(signal);
    return ended;
  }
  expect(await signalled("", "SIGINT")).toMatchObject({ status: 130, stderr: expect.stringContaining("--resume") });
  expect(filesLike("model")).toEqual(["model", "model.checkpoint"]);
  expect(await signalled("--resume", "SIGKILL")).toMatchObject({ signal: "SIGKILL" });
  expect(await run(`${FIT} --out model --resume --seed 1`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("model.checkpoint is from another fit, which differs in its seed."),
  });
  expect(read("model")).toBe("earlier");

  expect(await run(`${FIT} --out model --resume`)).toMatchObject({ status: 0 });
  expect(read("model") === read("whole")).toBe(true);
  expect(existsSync(at("model.checkpoint"))).toBe(false);
});

test("a disk that fills up in the middle of a write leaves the earlier file whole, and nothing beside it", async () => {
  // Under a size limit a write stops short and the next one fails, as on a full disk, once its signal is ignored.
  writeFileSync(at("ignore.cjs"), 'process.on("SIGXFSZ", () => {});');
  writeFileSync(at("full.csv"), "earlier");
  const limited = "ulimit -f 8; export NODE_OPTIONS='--require ./ignore.cjs';";
  expect(await run("predict whole many.csv --out full.csv", limited)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^error: Cannot write "full.csv": .* Make room/),
  });
  expect([read("full.csv"), filesLike("full")]).toEqual(["earlier", ["full.csv"]]);
});

test("Ctrl-C in the middle of a write leaves the earlier file whole, and nothing beside it", async () => {
  writeFileSync(at("long.csv"), `x\n${"0.5\n".repeat(500_000)}`);
  writeFileSync(at("stopped.csv"), "earlier");
  const { child, ended } = start("predict whole long.csv --out stopped.csv");
  const isWriting = () => filesLike("stopped.csv.").some((name) => read(name) !== "");
  await vi.waitUntil(isWriting, { timeout: 60_000, interval: 10 });
  child.kill("SIGINT");
  expect(await ended).toMatchObject({ signal: "SIGINT", stderr: "" });
  expect([read("stopped.csv"), filesLike("stopped")]).toEqual(["earlier", ["stopped.csv"]]);
});

describe("no output replaces an input", () => {
  beforeAll(() => {
    symlinkSync("train.csv", at("soft.csv"));
    linkSync(at("train.csv"), at("hard.csv"));
    linkSync(at("train.csv"), at("other.checkpoint"));
  });

  test.each([
    `${FIT} --out soft.csv`,
    `${FIT} --out other`,
    "fit - --label y --out train.csv < train.csv",
    "predict whole soft.csv --out hard.csv",
    "diagnose many.csv train.csv --weights hard.csv",
  ])("%s", async (line) => {
    const before = read("train.csv");
    expect(await run(line)).toMatchObject({ status: 2, stderr: expect.stringContaining("one of the inputs") });
    expect(read("train.csv")).toBe(before);
  });
});

test("a closed pipe ends quietly", async () => {
  const { child, ended } = start("predict whole many.csv");
  child.stdout.destroy();
  expect(await ended).toMatchObject({ status: 0, stderr: "" });
});

test("a fit goes on when nobody reads its warnings", async () => {
  const { child, ended } = start(`${FIT} --out unheard --resume --jobs 1`);
  child.stderr.destroy();
  expect(await ended).toMatchObject({ status: 0 });
  expect(read("unheard") === read("whole")).toBe(true);
});
