import { beforeAll, describe, expect, test } from "vitest";
import { fitTable } from "../src/index.js";
import { unlabelled } from "./shifts.js";
import { asTable, records } from "./tables.js";

/** Three of four columns make the label. The instrument then adds `offsets` to them. */
const measured = (task, seed, count, offsets = [0, 0, 0, 0]) =>
  records(seed, count, (normal) => {
    const truth = offsets.map(normal);
    const amount = 1.5 * truth[0] - truth[1] + truth[2] + 0.3 * normal();
    const [a, b, c, d] = truth.map((value, at) => value + offsets[at]);
    return { a, b, c, d, y: task === "regression" ? amount : amount > 0 ? "yes" : "no" };
  });

/** The RMSE, or the share of wrong classes, on new rows with the offsets and without. */
async function losses(task, method, offsets, count = 200) {
  const target = unlabelled(measured(task, 2, count, offsets));
  const { model } = await fitTable(asTable(measured(task, 1, count)), { label: "y", method, target });
  async function lossOn(rows) {
    const { rmse, accuracy } = await model.evaluate(asTable(rows));
    return rmse ?? 1 - accuracy;
  }
  return { shifted: await lossOn(measured(task, 3, 1000, offsets)), home: await lossOn(measured(task, 3, 1000)) };
}

describe.each(["classification", "regression"])("with an offset in every column, in %s", (task) => {
  const offsets = [2, 2, 2, 2];
  let plain;
  beforeAll(async () => void (plain = await losses(task, "source-only", offsets)));

  test.each(["dann", "wdgrl", "tat", "tlda", "coral", "mmd", "aada"])(
    "%s wins back part of the loss",
    async (method) => {
      const { shifted } = await losses(task, method, offsets);
      expect((plain.shifted - shifted) / (plain.shifted - plain.home)).toBeGreaterThan(0.3);
    },
  );
});

// No function of one row can undo an offset under which the tables half overlap, but none need make it worse.
test("dann does no harm under a small offset in the one column that matters most", async () => {
  const [plain, aligned] = [
    await losses("classification", "source-only", [1.5, 0, 0, 0], 300),
    await losses("classification", "dann", [1.5, 0, 0, 0], 300),
  ];
  expect(aligned.shifted).toBeLessThan(1.1 * plain.shifted);
});
