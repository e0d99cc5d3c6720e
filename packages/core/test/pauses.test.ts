import { afterEach, expect, test, vi } from "vitest";
import { createPauses } from "../src/index.js";

afterEach(() => vi.unstubAllGlobals());

test.each([
  ["Node", setImmediate, 4],
  ["a browser", undefined, 50],
])("in %s a pause falls due after a while, and lets a timer through", async (_, immediate, everyMs) => {
  let now = 0;
  vi.stubGlobal("performance", { now: () => now });
  vi.stubGlobal("setImmediate", immediate);
  const pauses = createPauses();
  now = everyMs - 1;
  expect(pauses.isDue()).toBe(false);
  now = everyMs;
  expect(pauses.isDue()).toBe(true);
  let hasRung = false;
  setTimeout(() => (hasRung = true));
  while (!hasRung) await pauses.take();
  expect(pauses.isDue()).toBe(false);
});
