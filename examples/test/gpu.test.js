/* global fits */
import { join } from "node:path";
import { findChromium, SOFTWARE_GPU_FLAGS } from "@shiftwise/vitest-config/chromium";
import { chromium } from "playwright-core";
import { build } from "vite";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { diverge, FITS, runFit } from "./gpu/fits.js";

const executablePath = findChromium("the fits on webgl");
// Compiling shaders for a software GPU takes most of a minute for all of them.
const NAMES = process.env.SHIFTWISE_ALL_GPU_FITS ? Object.keys(FITS) : ["low-rank with a critic"];

async function expectAsCompiled(name, { numbers, readBacks, leaked }) {
  const expected = (await runFit(name, "wasm")).numbers;
  expect(numbers).toEqual(expected.map((value) => expect.closeTo(value, 4 - Math.log10(1 + Math.abs(value)))));
  expect({ readBacks, leaked }).toEqual({ readBacks: 0, leaked: 0 });
}

describe.runIf(process.env.SHIFTWISE_WEBGPU)("on webgpu", () => {
  test.each(NAMES)("%s trains and predicts as it does compiled", async (name) => {
    await expectAsCompiled(name, await runFit(name, "webgpu"));
  });

  test("divergence is noticed", async () => expect(await diverge("webgpu")).toBe("DIVERGED"));
});

describe.runIf(executablePath)("on webgl", () => {
  let browser, page;
  beforeAll(async () => {
    const lib = { entry: join(import.meta.dirname, "gpu/fits.js"), formats: ["iife"], name: "fits" };
    const [{ output }] = await build({ logLevel: "error", build: { lib, write: false, minify: false } });
    browser = await chromium.launch({ executablePath, args: SOFTWARE_GPU_FLAGS });
    page = await browser.newPage();
    await page.addScriptTag({ content: output[0].code });
  });
  afterAll(() => browser?.close());

  test.each(NAMES)("%s trains and predicts as it does compiled", async (name) => {
    await expectAsCompiled(name, await page.evaluate((name) => fits.runFit(name, "webgl"), name));
  });

  test("divergence is noticed", async () => expect(await page.evaluate(() => fits.diverge("webgl"))).toBe("DIVERGED"));
});
