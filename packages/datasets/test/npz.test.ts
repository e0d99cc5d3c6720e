import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { zipSync } from "fflate";
import { expect, onTestFinished, test, vi } from "vitest";
import { parseNpz } from "../src/index.js";
import { loadOfficeCaltech } from "../src/node/index.js";

/** From NumPy's savez_compressed: f is big-endian int16 in column order, y is int64, and s is a float32 scalar. */
const FROM_NUMPY = Buffer.from(
  "UEsDBC0AAAAIAAAAIQB9ITzq//////////8FABQAZi5ucHkBABAAmAAAAAAAAABhAAAAAAAAAJvsF+obEMnIUMZQrZ6SWpxcpG6loG6TaaSuo6Cell9UUpSYF59flJIKEg8pKk0FChdnJBakArkaRjoKxjoKRpo6CrUKZAKuv/+ZGf7/Z2VgZGBn+PefhYGBgY2BiYGDAQBQSwMELQAAAAgAAAAhAO2N/ZP//////////wUAFAB5Lm5weQEAEACQAAAAAAAAAEwAAAAAAAAAm+wX6hsQychQxlCtnpJanFykbqWgbpNpoa6joJ6WX1RSlJgXn1+UkgoSd0vMKU4FihdnJBakAvkaRjqaOgq1ChQArv9QwAACjAwMAFBLAwQtAAAACAAAACEAa8Qclv//////////BQAUAHMubnB5AQAQAIQAAAAAAAAARgAAAAAAAACb7BfqGxDJyFDGUK2eklqcXKRupaBuk2airqOgnpZfVFKUmBefX5SSChJ3S8wpTgWKF2ckFqQC+RqaOgq1ChQBLgYGBnsAUEsBAi0DLQAAAAgAAAAhAH0hPOphAAAAmAAAAAUAAAAAAAAAAAAAAIABAAAAAGYubnB5UEsBAi0DLQAAAAgAAAAhAO2N/ZNMAAAAkAAAAAUAAAAAAAAAAAAAAIABmAAAAHkubnB5UEsBAi0DLQAAAAgAAAAhAGvEHJZGAAAAhAAAAAUAAAAAAAAAAAAAAIABGwEAAHMubnB5UEsFBgAAAAADAAMAmQAAAJgBAAAAAA==",
  "base64",
);

function npy(descr: string, shape: string, values: ArrayBufferView) {
  const header = `{'descr': '${descr}', 'fortran_order': False, 'shape': (${shape}), }\n`;
  const start = Buffer.from([0x93, ...Buffer.from("NUMPY"), 1, 0, header.length, 0, ...Buffer.from(header)]);
  return Buffer.concat([start, new Uint8Array(values.buffer)]);
}
const one = (...array: Parameters<typeof npy>) => parseNpz(zipSync({ "a.npy": npy(...array) }), "in.npz");

test("NumPy's own file is read, whatever its order of axes and bytes", async () => {
  expect(await parseNpz(FROM_NUMPY)).toEqual({
    f: { shape: [2, 3, 2], data: Int32Array.from({ length: 12 }, (_, at) => at - 3) },
    y: { shape: [2], data: Float64Array.of(-1, 2 ** 40) },
    s: { shape: [], data: Float32Array.of(0.5) },
  });
});

test("any float64 values come back", () =>
  fc.assert(
    fc.asyncProperty(fc.float64Array(), async (data) => {
      expect((await one("<f8", `${data.length},`, data)).a).toEqual({ shape: [data.length], data });
    }),
    { seed: 1, numRuns: 20 },
  ));

test("a changed byte never gives a changed number", async () => {
  const file = zipSync({ "a.npy": npy("|u1", "3,", Uint8Array.of(1, 2, 3)) }, { level: 0 });
  for (let at = 0; at < file.length; at++) {
    const result = await parseNpz(file.with(at, file[at]! ^ 4)).then(
      (arrays) => Object.values(arrays)[0]!.data.join(),
      (error: { code: string }) => error.code,
    );
    expect(["1,2,3", "DAMAGED_FILE", "TOO_LARGE"]).toContain(result);
  }
});

test("what cannot be read is refused with its cause", async () => {
  await expect(parseNpz(Buffer.from("a,b\n1,2\n"), "in.npz")).rejects.toThrow(/in.npz is damaged or is not a NumPy/);
  await expect(parseNpz(FROM_NUMPY.subarray(0, 200))).rejects.toThrow(/cannot be unzipped/);
  await expect(one("|O", "1,", new Uint8Array(8))).rejects.toThrow(/"a" in in.npz holds the type '\|O'/);
  await expect(one("<f8", "99999, 99999", new Uint8Array(8))).rejects.toThrow(/promises 9999800001 values/);
  await expect(one("<i8", "1,", BigInt64Array.of(2n ** 60n))).rejects.toThrow(/cannot hold exactly/);
});

test("an entry's stated size is held to the limit, and the entry to that size", async () => {
  const stating = (size: number) => {
    const file = Buffer.from(zipSync({ "a.npy": npy("|u1", "5000,", new Uint8Array(5000)) }));
    file.writeUInt32LE(size, 22);
    file.writeUInt32LE(size, file.lastIndexOf("PK\x01\x02") + 24);
    return parseNpz(file);
  };
  await expect(stating(2e9)).rejects.toMatchObject({ code: "TOO_LARGE" });
  await expect(stating(100)).rejects.toMatchObject({ code: "DAMAGED_FILE" });
});

test("Office-Caltech10 is found by domain, and a file of another shape or numbering is refused", async () => {
  const root = mkdtempSync(join(tmpdir(), "office-"));
  onTestFinished(() => {
    rmSync(root, { recursive: true });
    vi.unstubAllEnvs();
  });
  vi.stubEnv("SHIFTWISE_DATA", root);
  await expect(loadOfficeCaltech()).rejects.toThrow(/office-caltech10\/surf-amazon.npz/);
  mkdirSync(join(root, "office-caltech10"));
  const write = (name: string, rows: number, label: number) => {
    const x = npy("|u1", `${rows}, 1024`, new Uint8Array(rows * 1024).fill(7));
    const file = zipSync({ "X.npy": x, "y.npy": npy("<i4", `${rows},`, new Int32Array(rows).fill(label)) });
    writeFileSync(join(root, "office-caltech10", `googlenet-${name}.npz`), file);
  };
  for (const [name, rows] of Object.entries({ amazon: 958, dslr: 157, webcam: 295 })) write(name, rows, 9);
  const [, dslr] = await loadOfficeCaltech("googlenet");
  expect([dslr!.name, dslr!.x.rows, dslr!.x.data[0], dslr!.y[0]]).toEqual(["dslr", 157, 7, 9]);
  write("amazon", 958, 10);
  await expect(loadOfficeCaltech("googlenet")).rejects.toThrow(/classes from 0 to 9/);
});
