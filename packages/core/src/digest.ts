import { mixBits } from "./random.js";

/**
 * 64 bits that tell JSON values apart, which may hold typed arrays. Those are read in place, and Web Crypto would copy
 * them. It catches mix-ups, and is no defence against forgery.
 */
export function digestOf(value: unknown): string {
  const text = JSON.stringify([value], (_, part: unknown) => (ArrayBuffer.isView(part) ? digestBytes(part) : part));
  return digestBytes(new TextEncoder().encode(text));
}

function digestBytes({ buffer, byteOffset, byteLength }: ArrayBufferView): string {
  const bytes = new DataView(buffer, byteOffset, byteLength);
  const whole = byteLength - (byteLength % 4);
  let first = byteLength | 0;
  let second = 0x243f6a88;
  for (let at = 0; at < byteLength; at += at < whole ? 4 : 1) {
    first = mixBits(first ^ (at < whole ? bytes.getInt32(at, true) : bytes.getUint8(at))) | 0;
    second = (Math.imul(second, 0x9e3779b1) + first) | 0;
  }
  return [first, second].map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}
