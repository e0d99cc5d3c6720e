import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { selectRows } from "@shiftwise/datasets";
import { readTable } from "@shiftwise/datasets/node";
import { afterAll, expect, test } from "vitest";
import { predictInChunks, predictionsToCsv } from "../src/index.js";
import { predictFile, readModel } from "../src/node/index.js";
import { sites } from "./shifts.js";
import { fitBriefly } from "./short-fit.js";
import { asTable } from "./tables.js";

const folder = mkdtempSync(join(tmpdir(), "shiftwise-streaming-"));
afterAll(() => rmSync(folder, { recursive: true }));
const open = (task: string) => readModel(join(import.meta.dirname, `fixtures/format-1-${task}.safetensors`));

/** Two chunks. Only the last row shows that 1,250 is one and a quarter, and that 01/02/2024 is in February. */
function write(last: string): string {
  const rows = Array.from({ length: 8200 }, (_, row) => {
    const site = row % 4100 === 7 ? `new ${row}` : "north";
    return `r${row};${1 + (row % 7)},250;${site};yes;0${1 + (row % 9)}/02/2024`;
  });
  writeFileSync(join(folder, "rows.csv"), ["id;dose;site;smoker;day", ...rows, last].join("\n"));
  return join(folder, "rows.csv");
}

test.each(["regression", "classification"])("a streamed %s writes and warns as the whole call does", async (task) => {
  const [model, data, out] = [await open(task), write("=last;2,5;east;;13/02/2024"), join(folder, "out.csv")];
  const table = await readTable(data);
  const whole = await model.predict(table, { coverage: 0.8 });
  expect(await predictFile(model, data, out, { coverage: 0.8, keep: ["ID"] })).toEqual({
    rows: 8201,
    warnings: whole.warnings,
  });
  expect(whole.warnings[0].message).toMatch(/"new 7", "new 4107", "east".*in 3 rows \(first on line 9\)/);
  expect(readFileSync(out, "utf8") === predictionsToCsv(whole, { table, keep: ["ID"] })).toBe(true);
});

test("a bad cell in a late chunk leaves the earlier output, and nothing beside it", async () => {
  const [model, data, out] = [
    await open("classification"),
    write("last;2,5;west;no;13/02/2024\nmore;high;west;no;13/02/2024"),
    join(folder, "out.csv"),
  ];
  writeFileSync(out, "earlier");
  await expect(predictFile(model, data, out)).rejects.toThrow(/line 8203: column "dose"/);
  expect([readFileSync(out, "utf8"), readdirSync(folder).sort()]).toEqual(["earlier", ["out.csv", "rows.csv"]]);
});

test("a domain whose rows lie in several chunks is conditioned on them all", async () => {
  const options = { label: "y", domain: "site", method: "latent-domain" } as const;
  const { model } = await fitBriefly(asTable(sites(1, 3, 6)), options);
  const table = asTable(sites(5, 3, 10).sort((first, second) => first.a - second.a));
  async function* chunks() {
    for (const start of [0, 10, 20])
      yield selectRows(
        table,
        Array.from({ length: 10 }, (_, at) => start + at),
      );
  }
  const streamed = [];
  for await (const { predictions } of predictInChunks(model, { ...table, chunks }, { domain: "site" }))
    streamed.push(...predictions.probabilities.data);
  expect(streamed).toEqual([...(await model.predict(table, { domain: "site" })).probabilities.data]);
  expect(streamed).not.toEqual([...(await model.predict(table)).probabilities.data]);
});
