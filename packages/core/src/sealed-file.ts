import { InputError } from "./errors.js";
import { decodeSafetensors, encodeSafetensors, type Safetensors } from "./safetensors.js";

/** One kind of Shiftwise file. */
export interface FileFormat {
  /** The metadata's `format`, such as "shiftwise-model". */
  readonly format: string;
  /** The `formatVersion` that is written, and the newest that is read. */
  readonly version: number;
  /** What errors call it. "model" gives a file of another format the code `NOT_A_MODEL`. */
  readonly noun: string;
  /** What errors say makes such files, such as "shiftwise fit". */
  readonly writer: string;
}

/** A safetensors file whose metadata also has `format`, `formatVersion` and `checksum`. */
export async function encodeSealed(contents: Safetensors, { format, version }: FileFormat): Promise<Uint8Array> {
  const { tensors } = contents;
  const metadata = { ...contents.metadata, format, formatVersion: String(version) };
  return encodeSafetensors({ tensors, metadata: { ...metadata, checksum: await checksumOf({ tensors, metadata }) } });
}

/** Refuses a file that is of another format, is newer, or has changed since it was written. `name` is for errors. */
export async function decodeSealed(bytes: Uint8Array, expected: FileFormat, name = "The file"): Promise<Safetensors> {
  const { noun, version, writer } = expected;
  const file = decodeSafetensors(bytes, name);
  const { format, formatVersion = "", checksum } = file.metadata;
  if (format !== expected.format)
    throw new InputError(
      `NOT_A_${noun.toUpperCase()}`,
      `${name} is not a Shiftwise ${noun}. Give a file that "${writer}" wrote.`,
    );
  if (!/^[1-9]\d*$/.test(formatVersion)) throw damagedFile(name, "its format version is not a whole number above 0");
  // Before the checksum, which a later version may compute in another way.
  if (Number(formatVersion) > version)
    throw new InputError(
      "NEWER_FORMAT",
      `${name} has format version ${formatVersion}, and this release reads up to ${version}. Upgrade Shiftwise.`,
    );
  if (checksum !== (await checksumOf(file))) throw damagedFile(name, "its contents do not match its checksum");
  return file;
}

/** The error for a file whose contents cannot be used. */
export function damagedFile(name: string, why: string, options?: ErrorOptions): InputError {
  return new InputError(
    "DAMAGED_FILE",
    `${name} is damaged: ${why.replace(/\.$/, "")}. Copy or save it again.`,
    options,
  );
}

/** SHA-256 of the file as it would be without its checksum. A flipped bit in a weight would otherwise go unseen. */
async function checksumOf({ tensors, metadata: { checksum, ...metadata } }: Safetensors): Promise<string> {
  const bytes = encodeSafetensors({ tensors, metadata }) as Uint8Array<ArrayBuffer>;
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
