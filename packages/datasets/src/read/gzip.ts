import { InputError } from "@shiftwise/core";
import { checkLimit } from "@shiftwise/table/reading";
import { Inflate, type ZStream } from "pako";
import { concatUint8Arrays } from "uint8array-extras";

// pako, not DecompressionStream: `parseCsv` and `parseIdx` are synchronous, and browsers refuse a file of several members.

/** Deflate expands at most about 1,000 times, so a piece this small unpacks to at most 32 MiB. */
const PIECE_BYTES = 32_768;
/** zlib's code for a gzip header and trailer, with the largest window. */
const GZIP_ONLY = 16 + 15;

export const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

export function damagedGzip(name: string, cause: unknown): InputError {
  const message = `${name} is a gzip file that is cut off or damaged. Copy, download or compress it again.`;
  return new InputError("DAMAGED_FILE", message, { cause });
}

/** Unpacks a gzip file that comes in pieces, up to the size limit. pako checks each member's CRC-32 and length. */
export class Inflater {
  private stream?: Inflate;
  private state?: ZStream;
  private readonly unpacked: Uint8Array[] = [];
  private bytesOut = 0;

  constructor(private readonly name: string) {}

  /** What the file's next bytes unpack to. */
  *push(bytes: Uint8Array, areLast: boolean): Generator<Uint8Array> {
    for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
      // pako ends its stream when a member ends exactly where a piece does.
      if (!this.stream || this.stream.ended) this.stream = this.open();
      if (!this.stream.push(bytes.subarray(at, at + PIECE_BYTES))) this.refuse(this.stream.msg);
      if (this.state!.avail_in > 0) this.refuse("bytes after the last member");
      yield* this.unpacked.splice(0);
    }
    if (areLast && !this.stream?.ended) this.refuse("unexpected end of file");
  }

  private open(): Inflate {
    const stream = new Inflate({ windowBits: GZIP_ONLY });
    stream.onStart = (state) => void (this.state = state);
    stream.onData = (piece) => {
      checkLimit(`${this.name}, unpacked,`, "bytes", (this.bytesOut += piece.length));
      this.unpacked.push(piece);
    };
    return stream;
  }

  private refuse(reason: string): never {
    throw damagedGzip(this.name, new Error(reason));
  }
}

/** The contents of a gzip file. Any other bytes come back as they are. */
export function unzipped(bytes: Uint8Array, name: string): Uint8Array {
  checkLimit(name, "bytes", bytes.length);
  return isGzip(bytes) ? concatUint8Arrays([...new Inflater(name).push(bytes, true)]) : bytes;
}
