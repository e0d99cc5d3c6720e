import { type Code, signed, signedLong, unsigned } from "./encoding.js";

// Each instruction takes the code of its operands and returns the code of its result. None is from relaxed SIMD,
// whose results depend on the processor.

export type Unary = (a: Code) => Code;
export type Binary = (a: Code, b: Code) => Code;

const SCRATCH = new DataView(new ArrayBuffer(16));

export const simd = (opcode: number): Code => [0xfd, unsigned(opcode)];

function instruction(opcode: Code): (...operands: Code[]) => Code {
  return (...operands) => [operands, opcode];
}

// A bundle then drops the sets of instructions that it does not use.
/* @__NO_SIDE_EFFECTS__ */
export const vector = (opcode: number): ((...operands: Code[]) => Code) => instruction(simd(opcode));

function shift(opcode: number): (a: Code, bits: number) => Code {
  return (a, bits) => [a, i32.constant(bits), simd(opcode)];
}

/** Writes the value's lanes little-endian, as WebAssembly reads them, whatever the host's order. */
function vectorConstant(write: (lanes: DataView) => void): Code {
  write(SCRATCH);
  const bytes: number[] = [];
  for (let at = 0; at < SCRATCH.byteLength; at++) bytes.push(SCRATCH.getUint8(at));
  return [simd(12), bytes];
}

export const i32 = {
  constant: (value: number): Code => [0x41, signed(value | 0)],
  lessUnsigned: instruction(0x49),
  add: instruction(0x6a),
  sub: instruction(0x6b),
  mul: instruction(0x6c),
  fromI64: instruction(0xa7),
};

export const i64 = {
  constant: (value: bigint): Code => [0x42, signedLong(BigInt.asIntN(64, value))],
  notEqual: instruction(0x52),
  trailingZeros: instruction(0x7a),
  add: instruction(0x7c),
  and: instruction(0x83),
  or: instruction(0x84),
  shiftLeft: (a: Code, bits: number): Code => [a, i64.constant(BigInt(bits)), 0x86],
  /** Unsigned. */
  fromI32: instruction(0xad),
};

export const v128 = {
  and: vector(78),
  /** `a & ~b`. */
  andNot: vector(79),
  or: vector(80),
  xor: vector(81),
  select: (mask: Code, whenSet: Code, otherwise: Code): Code => [whenSet, otherwise, mask, simd(82)],
  anyTrue: vector(83),
  /** Picks 32-bit lanes: 0 to 3 from `a`, and 4 to 7 from `b`. */
  shuffle: (a: Code, b: Code, lanes: readonly number[]): Code => [
    a,
    b,
    simd(13),
    lanes.map((lane) => [0, 1, 2, 3].map((byte) => 4 * lane + byte)),
  ],
};

export const i32x4 = {
  lanes: (values: readonly number[]): Code =>
    vectorConstant((lanes) => values.forEach((value, lane) => lanes.setInt32(4 * lane, value, true))),
  constant: (value: number): Code => i32x4.lanes([value, value, value, value]),
  splat: vector(17),
  firstLane: (a: Code): Code => [a, simd(27), 0],
  equal: vector(55),
  notEqual: vector(56),
  less: vector(57),
  lessEqual: vector(61),
  abs: vector(160),
  neg: vector(161),
  shiftLeft: shift(171),
  shiftRightSigned: shift(172),
  shiftRight: shift(173),
  add: vector(174),
  sub: vector(177),
  mul: vector(181),
  min: vector(182),
  max: vector(184),
  fromF32x4: vector(248),
  fromF64x2: vector(252),
};

export const f32x4 = {
  constant: (value: number): Code =>
    vectorConstant((lanes) => [0, 4, 8, 12].forEach((at) => lanes.setFloat32(at, value, true))),
  equal: vector(65),
  notEqual: vector(66),
  less: vector(67),
  lessEqual: vector(69),
  fromF64x2: vector(94),
  floor: vector(104),
  nearest: vector(106),
  abs: vector(224),
  neg: vector(225),
  sqrt: vector(227),
  add: vector(228),
  sub: vector(229),
  mul: vector(230),
  div: vector(231),
  min: vector(232),
  max: vector(233),
  /** `b < a ? b : a`. Far quicker than `min`, but only a NaN in `a` comes through. */
  atMost: vector(234),
  /** `a < b ? b : a`. */
  atLeast: vector(235),
  fromI32x4: vector(250),
};

export const f64x2 = {
  constant: (value: number): Code =>
    vectorConstant((lanes) => [0, 8].forEach((at) => lanes.setFloat64(at, value, true))),
  /** From the two low lanes. */
  fromF32x4: vector(95),
  floor: vector(117),
  nearest: vector(148),
  add: vector(240),
  sub: vector(241),
  mul: vector(242),
  div: vector(243),
  atMost: vector(246),
  atLeast: vector(247),
  /** From the two low lanes. */
  fromI32x4: vector(254),
};

export const swapHalves: Unary = (a) => v128.shuffle(a, a, [2, 3, 0, 1]);
export const joinLowHalves: Binary = (a, b) => v128.shuffle(a, b, [0, 1, 4, 5]);

/** The sign bits of four vectors' lanes, as the low 16 bits of an i32. */
export const narrowedSigns = ([a, b, c, d]: readonly Code[]): Code =>
  vector(100)(vector(101)(vector(133)(a!, b!), vector(133)(c!, d!)));
