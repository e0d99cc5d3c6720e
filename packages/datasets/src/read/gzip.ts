import { InputError } from "@shiftwise/core";
import crc32 from "crc-32";
// The same code as "fflate", which in Node also loads worker threads.
import { checkLimit } from "@shiftwise/table/reading";
import { Gunzip } from "fflate/browser";
import { concatUint8Arrays } from "uint8array-extras";

// Deflate expands at most about 1,000 times, so a small piece cannot overshoot the limit by much.
const PIECE_BYTES = 32_768;
const TRAILER_BYTES = 8;

export const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

export function damagedGzip(name: string, cause: unknown): InputError {
  const message = `${name} is a gzip file that is cut off or damaged. Copy, download or compress it again.`;
  return new InputError("DAMAGED_FILE", message, { cause });
}

/** fflate does not check a member's CRC-32, and without that a flipped bit would be a wrong number. */
export class Inflater {
  private readonly stream = new Gunzip((piece) => this.receive(piece));
  private readonly unpacked: Uint8Array[] = [];
  /** The last bytes of the input, among which a member's trailer is found. */
  private recent: Uint8Array = new Uint8Array();
  private bytesIn = 0;
  private bytesOut = 0;
  private crc = 0;

  constructor(private readonly name: string) {
    this.stream.onmember = (start) => this.endMember(start);
  }

  /** What the file's next bytes unpack to. */
  *push(bytes: Uint8Array, areLast: boolean): Generator<Uint8Array> {
    for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
      this.inflate(bytes.subarray(at, at + PIECE_BYTES), areLast && at + PIECE_BYTES >= bytes.length);
      yield* this.unpacked.splice(0);
    }
  }

  private inflate(piece: Uint8Array, isLast: boolean): void {
    this.recent = concatUint8Arrays([this.recent.subarray(-PIECE_BYTES), piece]);
    this.bytesIn += piece.length;
    try {
      this.stream.push(piece, isLast);
      if (isLast) this.endMember(this.bytesIn);
    } catch (cause) {
      throw cause instanceof InputError ? cause : damagedGzip(this.name, cause);
    }
  }

  private receive(piece: Uint8Array): void {
    checkLimit(`${this.name}, unpacked,`, "bytes", (this.bytesOut += piece.length));
    this.crc = crc32.buf(piece, this.crc);
    this.unpacked.push(piece);
  }

  private endMember(end: number): void {
    const trailer = this.recent.length - (this.bytesIn - end) - TRAILER_BYTES;
    if (new DataView(this.recent.buffer).getInt32(trailer, true) !== this.crc) throw new Error("wrong checksum");
    this.crc = 0;
  }
}

/** The contents of a gzip file. Any other bytes come back as they are. */
export function unzipped(bytes: Uint8Array, name: string): Uint8Array {
  checkLimit(name, "bytes", bytes.length);
  return isGzip(bytes) ? concatUint8Arrays([...new Inflater(name).push(bytes, true)]) : bytes;
}
