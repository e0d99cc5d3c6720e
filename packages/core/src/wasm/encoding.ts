/** Bytes, nested so that an expression can hold its operands without copying them. */
export type Code = number | readonly Code[];

export function flatten(code: Code, bytes: number[] = []): number[] {
  if (typeof code === "number") bytes.push(code);
  else
    for (let at = 0; at < code.length; at++) {
      // Most parts are bytes, and this is the compiler's hottest loop.
      const part = code[at]!;
      if (typeof part === "number") bytes.push(part);
      else flatten(part, bytes);
    }
  return bytes;
}

/** LEB128. */
export function unsigned(value: number): Code {
  return value < 0x80 ? value : [(value & 0x7f) | 0x80, unsigned(value >>> 7)];
}

/** Signed LEB128, of 32 bits. */
export function signed(value: number): Code {
  return value >= -0x40 && value < 0x40 ? value & 0x7f : [(value & 0x7f) | 0x80, signed(value >> 7)];
}

/** Signed LEB128, of 64 bits. */
export function signedLong(value: bigint): Code {
  const low = Number(value & 0x7fn);
  return value >= -0x40n && value < 0x40n ? low : [low | 0x80, signedLong(value >> 7n)];
}

/** Prefixed with the number of items. */
export function list(items: readonly Code[]): Code {
  return [unsigned(items.length), items];
}

/** Prefixed with the number of bytes. */
export function sized(code: Code): Code {
  return list(flatten(code));
}
