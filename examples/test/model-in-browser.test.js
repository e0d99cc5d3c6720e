/* global Worker */
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { loadModel } from "@shiftwise/model";
import { findChromium } from "@shiftwise/vitest-config/chromium";
import { chromium } from "playwright-core";
import { build } from "vite";
import { expect, onTestFinished, test } from "vitest";

const executablePath = findChromium("the plain model's test in a browser");
const MODEL = new URL("../../packages/model/", import.meta.url);
const CAR = { weight: 1200, fuel: "petrol" };

const PREDICT = `import { loadModel } from "/model.js";
export const predicted = (await loadModel(await (await fetch("/file")).arrayBuffer())).predictOne(${JSON.stringify(CAR)});`;

test.skipIf(!executablePath)("@shiftwise/model predicts in a page and in a worker as it does in Node", async () => {
  const lib = { entry: fileURLToPath(new URL("dist/index.js", MODEL)), formats: ["es"] };
  const [{ output }] = await build({ configFile: false, logLevel: "error", build: { lib, write: false } });
  const bytes = readFileSync(new URL("example.safetensors", MODEL));
  const files = {
    "/": "<!doctype html>",
    "/file": bytes,
    "/model.js": output[0].code,
    "/predict.js": PREDICT,
    "/worker.js": 'import { predicted } from "/predict.js"; postMessage(predicted);',
  };
  const server = createServer(({ url }, response) => {
    response.setHeader("Content-Type", url.endsWith(".js") ? "text/javascript" : "text/html");
    response.setHeader("Content-Security-Policy", "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'");
    response.end(files[url]);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const browser = await chromium.launch({ executablePath });
  onTestFinished(() => Promise.all([browser.close(), server.close()]));
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);

  const inPage = await page.evaluate('import("/predict.js").then(({ predicted }) => predicted)');
  const inWorker = await page.evaluate(
    () =>
      new Promise((resolve) => (new Worker("/worker.js", { type: "module" }).onmessage = ({ data }) => resolve(data))),
  );
  const inNode = Object.entries((await loadModel(bytes)).predictOne(CAR));
  const close = Object.fromEntries(
    inNode.map(([name, value]) => [name, value.length === 0 ? [] : expect.closeTo(value, 9)]),
  );
  expect([inPage, inWorker]).toEqual([close, close]);
});
