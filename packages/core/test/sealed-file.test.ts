import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { decodeSafetensors, decodeSealed, encodeSafetensors, encodeSealed } from "../src/index.js";

const format = { format: "shiftwise-note", version: 2, noun: "note", writer: "saveNote" };
const contents = { tensors: { values: { shape: [2], data: Float32Array.of(1, 2) } }, metadata: { title: "two" } };
const sealed = await encodeSealed(contents, format);

test("the contents come back, under the SHA-256 of the file without its checksum", async () => {
  const metadata = { title: "two", format: "shiftwise-note", formatVersion: "2" };
  const unsealed = encodeSafetensors({ ...contents, metadata });
  const checksum = createHash("sha256").update(unsealed).digest("hex");
  expect(await decodeSealed(sealed, format)).toEqual({ ...contents, metadata: { ...metadata, checksum } });
});

test("an older version opens, and a newer one asks for an upgrade", async () => {
  expect((await decodeSealed(sealed, { ...format, version: 3 })).metadata.formatVersion).toBe("2");
  await expect(decodeSealed(sealed, { ...format, version: 1 }, "a.note")).rejects.toMatchObject({
    code: "NEWER_FORMAT",
    message: expect.stringMatching(/a\.note has format version 2.*up to 1.*Upgrade/),
  });
});

test("a file of another format is named as such", async () => {
  await expect(decodeSealed(encodeSafetensors(contents), format)).rejects.toMatchObject({
    code: "NOT_A_NOTE",
    message: expect.stringContaining("saveNote"),
  });
});

test.each(["", "0", "1.5", "next"])("the version %j is damage", async (formatVersion) => {
  const { tensors, metadata } = decodeSafetensors(sealed);
  const changed = encodeSafetensors({ tensors, metadata: { ...metadata, formatVersion } });
  await expect(decodeSealed(changed, format)).rejects.toMatchObject({ code: "DAMAGED_FILE" });
});

test("a flipped bit is refused wherever it is", async () => {
  for (let at = 0; at < sealed.length; at++)
    await expect(decodeSealed(sealed.with(at, sealed[at] ^ 1), format)).rejects.toMatchObject({ name: "InputError" });
});
