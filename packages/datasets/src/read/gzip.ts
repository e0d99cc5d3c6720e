import { InputError } from "@shiftwise/core";
// The same code as "fflate", which in Node also loads worker threads.
import { Gunzip } from "fflate/browser";
import { checkLimit } from "../limits.js";

// Deflate expands at most about 1,000 times, so a small piece cannot overshoot the limit by much.
const PIECE_BYTES = 32_768;
const TRAILER_BYTES = 8;

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  for (let bit = 0; bit < 8; bit++) byte = (byte >>> 1) ^ (byte & 1 ? 0xedb88320 : 0);
  return byte;
});

function extendCrc(crc: number, bytes: Uint8Array): number {
  crc = ~crc;
  for (let at = 0; at < bytes.length; at++) crc = CRC_TABLE[(crc ^ bytes[at]!) & 255]! ^ (crc >>> 8);
  return ~crc;
}

/** fflate does not check a member's CRC-32, and without that a flipped bit would be a wrong number. */
function inflate(bytes: Uint8Array, onPiece: (piece: Uint8Array) => void): void {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let crc = 0;
  const endMember = (end: number): void => {
    if (view.getInt32(end - TRAILER_BYTES, true) !== crc) throw new Error("wrong checksum");
    crc = 0;
  };
  const stream = new Gunzip((piece) => {
    onPiece(piece);
    crc = extendCrc(crc, piece);
  });
  stream.onmember = endMember;
  for (let at = 0; at < bytes.length; at += PIECE_BYTES)
    stream.push(bytes.subarray(at, at + PIECE_BYTES), at + PIECE_BYTES >= bytes.length);
  endMember(bytes.length);
}

/** The contents of a gzip file. Any other bytes come back as they are. */
export function unzipped(bytes: Uint8Array, name: string): Uint8Array {
  checkLimit(name, "bytes", bytes.length);
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;

  const pieces: Uint8Array[] = [];
  let size = 0;
  try {
    inflate(bytes, (piece) => {
      checkLimit(`${name}, unpacked,`, "bytes", (size += piece.length));
      pieces.push(piece);
    });
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    const message = `${name} is a gzip file that is cut off or damaged. Copy, download or compress it again.`;
    throw new InputError("DAMAGED_FILE", message, { cause });
  }
  const whole = new Uint8Array(size);
  let end = 0;
  for (const piece of pieces) {
    whole.set(piece, end);
    end += piece.length;
  }
  return whole;
}
