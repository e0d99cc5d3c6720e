import type { Code } from "./encoding.js";
import { i32 } from "./instructions.js";
import { access } from "./memory.js";

/** More on one 32-bit integer. They are apart from `i32` so that a bundle without such kernels drops them. */
export const scalars = {
  lessEqualUnsigned: (a: Code, b: Code): Code => [a, b, 0x4d],
  and: (a: Code, b: Code): Code => [a, b, 0x71],
  xor: (a: Code, b: Code): Code => [a, b, 0x73],
  /** Unsigned. */
  shiftRight: (a: Code, bits: number): Code => [a, i32.constant(bits), 0x76],
  store: (base: Code, value: Code): Code => access(0x36, { base, offset: 0 }, value),
  copy: (to: Code, from: Code, bytes: Code): Code => [to, from, bytes, 0xfc, 10, 0, 0],
};
