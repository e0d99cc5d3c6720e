import type { FloatArray, Matrix } from "@shiftwise/core";
import { MASK_INPUTS } from "./kernels.js";
import type { Dense, Stack, Step } from "./steps.js";
import { padded, type Workspace, workspace } from "./workspace.js";

/** From `[rows, inputs]` to `[stacks, rows, outputs]`. */
export type Run = (x: Matrix) => Float32Array;

/** Rows pass in batches that stay in the processor's cache. Very wide rows get smaller batches, to bound the memory. */
const BATCH = { rows: 64, floats: 2 ** 20 };
/** Skipping zeros is the quicker way when at most this share of a batch is not zero. */
const SPARSE_SHARE = 1 / 3;
const LEAST_SKIPPING_WIDTH = 48;
/** −∞ in float32, as an i32. */
const NO_FLOOR = 0xff800000 | 0;

/** A step with the places of its arrays. `from` and `to` are offsets within the scratch space of one row. */
interface Call {
  readonly step: Step;
  readonly weights: number;
  readonly bias: number;
  readonly from: number;
  readonly to: number;
  /** Whether it reads a relu's outputs, and is quicker for skipping their zeros. */
  readonly skips: boolean;
}

/** The rows in the scratch space. They stand at offset 0, and each step's outputs at `start + rows × offset`. */
interface Batch {
  readonly start: number;
  readonly rows: number;
  readonly isSparse: boolean;
}

/** Runs stacks that have the same steps and differ in their weights. */
export function createRun(stacks: readonly Stack[]): Run {
  const stepsOf = ({ steps, skip }: Stack): readonly Step[] => (skip ? [...steps, skip] : steps);
  const path = stacks[0]!.steps;
  const { inputs } = path[0] as Dense;
  const wide = new Float32Array(path.at(-1)!.outputs);
  const outputs = stacks[0]!.finish?.outputs ?? wide.length;
  // Each step writes to a part of its own, so that its result can serve the next stack too.
  const offsets = [0, padded(inputs + 1)];
  for (const step of stepsOf(stacks[0]!)) offsets.push(offsets.at(-1)! + padded(step.outputs));
  const rowFloats = offsets.at(-1)!;
  const most = Math.max(1, Math.min(BATCH.rows, Math.floor(BATCH.floats / rowFloats)));
  const arrays = new Set(stacks.flatMap(stepsOf).flatMap(arraysOf));
  let plan: { generation: number; calls: Call[][] } | undefined;

  /** Leaves out what the stack before has computed already. Dropout's stacks share all that precedes a mask. */
  function callsOf(space: Workspace, stack: Stack, before?: Stack): Call[] {
    const earlier = before ? stepsOf(before) : [];
    let isShared = true;
    return stepsOf(stack).flatMap((step, at) => {
      const readsRows = at === 0 || at === path.length;
      isShared = (readsRows || isShared) && step === earlier[at];
      if (isShared) return [];
      const [weights = 0, bias = 0] = arraysOf(step).map((array) => space.placeOf(array));
      const skips = !readsRows && gainsBySkipping(step, path.slice(0, at));
      return [{ step, weights, bias, from: readsRows ? 0 : offsets[at]!, to: offsets[at + 1]!, skips }];
    });
  }

  return (x) => {
    const space = workspace();
    if (plan?.generation !== space.generation) {
      space.hold(arrays);
      plan = { generation: space.generation, calls: stacks.map((stack, at) => callsOf(space, stack, stacks[at - 1])) };
    }
    const { calls } = plan;
    const result = new Float32Array(stacks.length * x.rows * outputs);
    const start = space.scratch(Math.min(most, x.rows) * rowFloats + MASK_INPUTS);
    const { floats } = space;
    for (let first = 0; first < x.rows; first += most) {
      const rows = Math.min(most, x.rows - first);
      const cells = x.data.subarray(first * inputs, (first + rows) * inputs);
      const batch = { start, rows, isSparse: writeSparse(space, cells, inputs, start) };
      if (!batch.isSparse) floats.set(cells, start);
      const last = start + rows * offsets[path.length]!;
      for (let stack = 0; stack < calls.length; stack++) {
        for (const call of calls[stack]!) execute(space, call, batch);
        collect(floats, stacks[stack]!, last, rows, wide, result, (stack * x.rows + first) * outputs);
      }
    }
    return result;
  };
}

/** Copies a batch's outputs, which start at `from`, to the result. The skip's follow them. `wide` holds one row. */
function collect(
  floats: Float32Array,
  { skip, finish }: Stack,
  from: number,
  rows: number,
  wide: Float32Array,
  result: Float32Array,
  to: number,
): void {
  const width = wide.length;
  const stride = padded(width);
  const size = rows * stride;
  if (finish)
    for (let row = from; row < from + size; row += stride, to += finish.outputs) {
      for (let at = 0; at < width; at++) wide[at] = floats[row + at]! + (skip ? floats[row + at + size]! : 0);
      finish.apply(wide, result, to);
    }
  else
    for (let col = 0; col < width; col++)
      for (let at = from + col, place = to + col; at < from + size; at += stride, place += width)
        result[place] = skip ? floats[at]! + floats[at + size]! : floats[at]!;
}

/** About half of a relu's outputs are zeros. Finding them pays only if each spares enough products. */
function gainsBySkipping(step: Step, before: readonly Step[]): boolean {
  const source = before.findLast(({ kind }) => kind !== "scale");
  if (step.kind !== "dense" || source?.kind !== "dense" || !source.relu) return false;
  return step.inputs <= MASK_INPUTS && Math.min(step.inputs, step.outputs) >= LEAST_SKIPPING_WIDTH;
}

function arraysOf(step: Step): Float32Array[] {
  return step.kind === "dense" ? [step.kernel, step.bias] : step.kind === "scale" ? [step.gains] : [];
}

/** Writes the rows as the sparse kernel reads them, or gives up and returns false if too few cells are zero. */
function writeSparse({ floats, integers }: Workspace, cells: FloatArray, cols: number, start: number): boolean {
  let allowed = Math.floor(SPARSE_SHARE * cells.length);
  let to = start;
  for (let row = 0; row < cells.length; row += cols) {
    const header = to++;
    for (let col = 0; col < cols; col++) {
      const value = cells[row + col]!;
      if (value === 0) continue;
      if (allowed-- === 0) return false;
      integers[to++] = col;
      floats[to++] = value;
    }
    integers[header] = 4 * to;
  }
  return true;
}

function execute({ kernels, floats }: Workspace, call: Call, { start, rows, isSparse }: Batch): void {
  const { step, weights, bias } = call;
  const x = start + rows * call.from;
  const y = start + rows * call.to;
  const stride = padded(step.outputs);
  if (step.kind === "dense") {
    const { inputs } = step;
    const product = call.from === 0 && isSparse ? kernels.sparse : call.skips ? kernels.skipping : kernels.dense;
    const xStride = call.from === 0 ? inputs : padded(inputs);
    const floor = step.relu ? 0 : NO_FLOOR;
    product(4 * x, 4 * xStride, 4 * inputs, 4 * weights, 4 * step.stride, 4 * bias, floor, 4 * y, 4 * stride, rows);
  } else if (step.kind === "scale") kernels.scale(4 * x, 4 * weights, 4 * y, 4 * stride, rows);
  else for (let row = 0; row < rows; row++) step.apply(floats, x + row * stride, y + row * stride);
}

const SLICE_ROWS = 1024;

/** Views of some rows at a time, for callers that reduce a wide result and need not hold it for all rows. */
export function* slicesOf({ rows, cols, data }: Matrix): Generator<Matrix & { readonly first: number }> {
  for (let first = 0; first < rows; first += SLICE_ROWS) {
    const end = Math.min(rows, first + SLICE_ROWS);
    yield { first, rows: end - first, cols, data: data.subarray(first * cols, end * cols) };
  }
}
