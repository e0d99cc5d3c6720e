const TURNS = 200_000;
/** Too few chains wait on their own results, and too many spill out of the registers. */
const CHAINS = [8, 10, 12, 13, 14];
const LANES = 4;

// The parts of WebAssembly's binary format that the loop needs.
const HEADER = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const [TYPES, FUNCTIONS, EXPORTS, CODE] = [1, 3, 7, 10];
const [I32, F32, V128, FUNCTION, NO_RESULT] = [0x7f, 0x7d, 0x7b, 0x60, 0x40];
const [LOOP, END, BRANCH_IF, GET, SET, TEE, I32_CONST, I32_SUB] = [0x03, 0x0b, 0x0d, 0x20, 0x21, 0x22, 0x41, 0x6b];
const SIMD = { splat: [0xfd, 19], firstLane: [0xfd, 31, 0], add: [0xfd, 228, 1], mul: [0xfd, 230, 1] };

/** Puts the length in front, as two bytes of LEB128. */
const sized = (bytes: readonly number[]): number[] => [0x80 | (bytes.length & 0x7f), bytes.length >> 7, ...bytes];

type Loop = (turns: number, factor: number) => number;

/** Each turn takes every chain from x to x × factor + factor, in registers. It returns the chains' sum. */
export async function bareLoop(chains: number): Promise<Loop> {
  const [turns, scalar, factor] = [0, 1, 2];
  const locals = Array.from({ length: chains }, (_, at) => factor + 1 + at);
  const body = [
    [1, chains + 1, V128],
    [GET, scalar, SIMD.splat, SET, factor],
    // Each chain starts from another value, so that the engine cannot merge them.
    locals.map((x) => [GET, x - 1, GET, factor, SIMD.add, SET, x]),
    [LOOP, NO_RESULT],
    locals.map((x) => [GET, x, GET, factor, SIMD.mul, GET, factor, SIMD.add, SET, x]),
    [GET, turns, I32_CONST, 1, I32_SUB, TEE, turns, BRANCH_IF, 0, END],
    locals.map((x, at) => [GET, x, at > 0 ? SIMD.add : []]),
    [SIMD.firstLane, END],
  ].flat(3);
  const bytes = [
    HEADER,
    [TYPES, sized([1, FUNCTION, 2, I32, F32, 1, F32])],
    [FUNCTIONS, sized([1, 0])],
    [EXPORTS, sized([1, ...sized([...Buffer.from("loop")]), 0, 0])],
    [CODE, sized([1, ...sized(body)])],
  ].flat(2);
  return (await WebAssembly.instantiate(Uint8Array.from(bytes))).instance.exports.loop as Loop;
}

/** The most GFLOP/s that one thread reaches with 128-bit multiplications and additions that touch no memory. */
export async function peakGflops(repeats: number): Promise<number> {
  let best = 0;
  for (const chains of CHAINS) {
    const loop = await bareLoop(chains);
    for (let repeat = 0; repeat < repeats; repeat++) {
      const start = performance.now();
      loop(TURNS, 0.5);
      best = Math.max(best, (2 * LANES * chains * TURNS) / (performance.now() - start) / 1e6);
    }
  }
  return best;
}
