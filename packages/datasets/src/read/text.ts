import { InputError } from "@shiftwise/core";
import { checkLimit } from "../limits.js";
import { quote } from "../messages.js";
import { unzipped } from "./gzip.js";

const OTHER_TEXT =
  "If it is text, name its encoding with --encoding (such as windows-1252, utf-16le or shift_jis). " +
  "If it is a workbook or another binary file, save it as CSV.";

function decode(bytes: Uint8Array, name: string, encoding: string): string {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (cause) {
    if (cause instanceof RangeError)
      throw new InputError(
        "BAD_OPTION",
        `--encoding is ${quote(encoding)}, which is not known. Give one such as utf-8, windows-1252 or utf-16le.`,
      );
    throw new InputError("BAD_ENCODING", `${name} is not ${encoding} text. ${OTHER_TEXT}`, { cause });
  }
}

export function countLineEnds(text: string, from: number, to: number): number {
  let count = 0;
  for (let at = text.indexOf("\n", from); at !== -1 && at < to; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

function longestLine(text: string): number {
  let [longest, start] = [0, 0];
  for (let end = text.indexOf("\n"); end !== -1; end = text.indexOf("\n", start)) {
    longest = Math.max(longest, end - start);
    start = end + 1;
  }
  return Math.max(longest, text.length - start);
}

/** A file's text, without a byte-order mark and with `\n` for every line end. */
export function toText(input: Uint8Array | string, name: string, encoding = "UTF-8"): string {
  const decoded = typeof input === "string" ? input : decode(unzipped(input, name), name, encoding);
  checkLimit(name, "bytes", decoded.length);
  const text = decoded.replace(/^\ufeff+/, "").replace(/\r\n?/g, "\n");
  checkLimit(name, "lineLength", longestLine(text));
  const nul = text.indexOf("\0");
  if (nul === -1) return text;
  throw new InputError(
    "BINARY_FILE",
    `${name}, line ${countLineEnds(text, 0, nul) + 1}: there is a NUL byte, which text does not hold. ` +
      `Remove it if it is a stray one. ${OTHER_TEXT}`,
  );
}
