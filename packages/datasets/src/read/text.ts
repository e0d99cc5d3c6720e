import { InputError } from "@shiftwise/core";
import { checkLimit, quote } from "@shiftwise/table/reading";
import { unzipped } from "./gzip.js";

const OTHER_TEXT =
  "If it is text, name its encoding with --encoding (such as windows-1252, utf-16le or shift_jis). " +
  "If it is a binary file, save it as CSV, xlsx or Parquet.";

const BYTE_ORDER_MARKS = { "UTF-8": [0xef, 0xbb, 0xbf], "UTF-16LE": [0xff, 0xfe], "UTF-16BE": [0xfe, 0xff] };

export function countLineEnds(text: string, from = 0, to = text.length): number {
  let count = 0;
  for (let at = text.indexOf("\n", from); at !== -1 && at < to; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

export function longestLine(text: string): number {
  let longest = 0;
  for (let start = 0; start < text.length;) {
    const next = text.indexOf("\n", start) + 1 || text.length + 1;
    longest = Math.max(longest, next - 1 - start);
    start = next;
  }
  return longest;
}

/** Turns a file, piece by piece, into text without a byte-order mark and with `\n` for every line end. */
export class TextStream {
  private decoder: TextDecoder;
  private hasBegun = false;
  private line = 1;
  /** The last character so far. */
  private previous = "";

  constructor(
    private readonly name: string,
    private encoding = "UTF-8",
  ) {
    try {
      this.decoder = new TextDecoder(encoding, { fatal: true });
    } catch {
      throw new InputError(
        "BAD_OPTION",
        `--encoding is ${quote(encoding)}, which is not known. Give one such as utf-8, windows-1252 or utf-16le.`,
      );
    }
  }

  /** No bytes stand for the end of the file. */
  decode(bytes?: Uint8Array): string {
    if (bytes?.length && !this.hasBegun) this.begin(bytes);
    try {
      return this.decoder.decode(bytes, { stream: bytes !== undefined });
    } catch (cause) {
      throw new InputError("BAD_ENCODING", `${this.name} is not ${this.encoding} text. ${OTHER_TEXT}`, { cause });
    }
  }

  tidy(decoded: string): string {
    const skipped = this.previous === "" ? /^\ufeff+/ : this.previous === "\r" ? /^\n/ : "";
    const rest = decoded.replace(skipped, "");
    const text = rest.includes("\r") ? rest.replace(/\r\n?/g, "\n") : rest;
    this.previous = decoded.at(-1) ?? this.previous;
    const nul = text.indexOf("\0");
    this.line += countLineEnds(text, 0, nul === -1 ? text.length : nul);
    if (nul === -1) return text;
    throw new InputError(
      "BINARY_FILE",
      `${this.name}, line ${this.line}: there is a NUL byte, which text does not hold. ` +
        `Remove it if it is a stray one. ${OTHER_TEXT}`,
    );
  }

  /** `--encoding` applies to every table of a command, so a file's own byte-order mark overrules it. */
  private begin(bytes: Uint8Array): void {
    this.hasBegun = true;
    const marked = Object.entries(BYTE_ORDER_MARKS).find(([, mark]) => mark.every((byte, at) => bytes[at] === byte));
    if (!marked || this.decoder.encoding === "utf-8") return;
    this.encoding = marked[0];
    this.decoder = new TextDecoder(this.encoding, { fatal: true });
  }
}

/** A whole file's text, as `TextStream` gives it. */
export function toText(input: Uint8Array | string, name: string, encoding?: string): string {
  const stream = new TextStream(name, encoding);
  const decoded = typeof input === "string" ? input : stream.decode(unzipped(input, name)) + stream.decode();
  checkLimit(name, "bytes", decoded.length);
  const text = stream.tidy(decoded);
  checkLimit(name, "lineLength", longestLine(text));
  return text;
}
