// All predictors share one of core's workspaces. It holds copies of the weights that were used lately, and scratch space
// after them. Predictors keep the originals, so the copies can be dropped at any time and nothing needs disposing. Places
// and sizes are counted in floats.
import { InputError } from "@shiftwise/core";
import { workspaces } from "@shiftwise/core/wasm";
import { buildKernels, type Kernels } from "./kernels.js";

/** 2 GB, so that every address is a positive i32. */
const MOST_FLOATS = 2 ** 29;
/** The copies may take 32 MB besides the largest predictor's, so that it and the small members of its blend all stay. */
const CACHE_FLOATS = 2 ** 23;

/** Rounds up to whole vectors. */
export const padded = (floats: number): number => 4 * Math.ceil(floats / 4);

/** A kernel may read up to three floats past an array's end. */
const roomFor = ({ length }: Float32Array): number => padded(length + 3);

const memoryOf = workspaces(buildKernels, { keepsAll: true });

export class Workspace {
  readonly kernels: Kernels = memoryOf(0).kernels;
  /** Views of the whole memory. They are replaced when it grows. */
  floats: Float32Array = new Float32Array();
  integers: Int32Array = new Int32Array();
  /** Changes when the copies are dropped, which makes all earlier places invalid. */
  generation = 0;

  private places = new WeakMap<Float32Array, number>();
  private top = 0;
  private largest = 0;

  /** Copies in those of the arrays that are not here yet. Afterwards all of them have a place. */
  hold(arrays: ReadonlySet<Float32Array>): void {
    let [total, missing] = [0, 0];
    for (const array of arrays) {
      total += roomFor(array);
      if (!this.places.has(array)) missing += roomFor(array);
    }
    if (this.top + missing > CACHE_FLOATS + Math.max(this.largest, total)) {
      [this.places, this.top, missing] = [new WeakMap(), 0, total];
      this.generation++;
    }
    this.scratch(missing);
    this.largest = Math.max(this.largest, total);
    for (const array of arrays) {
      if (this.places.has(array)) continue;
      const place = this.top;
      this.top += roomFor(array);
      // Stale values in the padding could be denormal, and those are slow to multiply.
      this.floats.fill(0, place + array.length, this.top).set(array, place);
      this.places.set(array, place);
    }
  }

  placeOf(array: Float32Array): number {
    return this.places.get(array)!;
  }

  /** The place of `size` floats that are free to use until the next `hold`. */
  scratch(size: number): number {
    const needed = this.top + size;
    if (needed <= this.floats.length) return this.top;
    try {
      if (needed > MOST_FLOATS) throw new RangeError(`${needed} floats are needed.`);
      const { buffer } = memoryOf(needed / 2).cells;
      [this.floats, this.integers] = [new Float32Array(buffer), new Int32Array(buffer)];
    } catch (cause) {
      throw new InputError("TOO_LARGE", "The drawn networks do not fit in memory. Use fewer draws.", { cause });
    }
    return this.top;
  }
}

let shared: Workspace | undefined;

/** Compiles the kernels on first use. */
export const workspace = (): Workspace => (shared ??= new Workspace());
