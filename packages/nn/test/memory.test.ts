import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";

test("memory levels off over rounds of fit, predict and save, with no call to dispose", () => {
  const script = join(import.meta.dirname, "many-rounds.js");
  const readings = JSON.parse(execFileSync(process.execPath, ["--expose-gc", script, "300"], { encoding: "utf8" }));
  const [warm, last] = [readings[2], readings.at(-1)];
  expect(last).toMatchObject({ tensors: 0, buffers: 0 });
  // Under one page of WebAssembly memory in 120 rounds, each of which compiles two programs.
  expect(last.external - warm.external).toBeLessThan(65_536);
  expect(last.heapUsed - warm.heapUsed).toBeLessThan(2_000_000);
});
