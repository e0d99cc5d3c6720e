import { execFileSync } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { loadModel } from "@shiftwise/model";
import { build } from "esbuild";
import type { Benchmark } from "../benchmark.js";
import { median } from "../statistics.js";
import { timedRecords, withTimedModel } from "../timed-model.js";

const ENTRY = import.meta.resolve("@shiftwise/model");

/** All that the package exports, minified for a browser. */
async function gzippedKilobytes(): Promise<number> {
  const options = { bundle: true, minify: true, format: "esm", platform: "browser", write: false } as const;
  const { outputFiles } = await build({ entryPoints: [fileURLToPath(ENTRY)], ...options });
  return gzipSync(outputFiles[0]!.contents).length / 1000;
}

/** A program that prints the seconds from its first line to its first prediction. */
const firstPrediction = (row: object): string => `const start = performance.now();
const [{ readFile }, { loadModel }] = await Promise.all([import("node:fs/promises"), import(${JSON.stringify(ENTRY)})]);
(await loadModel(await readFile("model"))).predictOne(${JSON.stringify(row)});
console.log((performance.now() - start) / 1000);`;

export const serve: Benchmark = {
  name: "serve",
  summary: "The size of @shiftwise/model, and its time to the first prediction and for one row",
  run: ({ quick }) =>
    withTimedModel(quick, async (cwd) => {
      const [starts, calls] = quick ? [1, 20] : [9, 5000];
      const rows = timedRecords(2, calls);
      await writeFile(join(cwd, "first.mjs"), firstPrediction(rows[0]!));
      const seconds = Array.from({ length: starts }, () =>
        Number(execFileSync(process.execPath, ["first.mjs"], { cwd, encoding: "utf8" })),
      );
      const model = await loadModel(await readFile(join(cwd, "model")));
      const milliseconds = rows.map((row) => {
        const start = performance.now();
        model.predictOne(row);
        return performance.now() - start;
      });
      const metrics = {
        bundleKilobytes: await gzippedKilobytes(),
        firstPredictionSeconds: median(seconds),
        oneRowMs: median(milliseconds),
      };
      return { metrics };
    }),
};
