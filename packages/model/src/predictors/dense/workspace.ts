// One WebAssembly memory serves all predictors, since each memory reserves gigabytes of address space. It holds copies
// of the weights that were used lately, and scratch space after them. Predictors keep the originals, so the copies can
// be dropped at any time and nothing needs disposing. Places and sizes are counted in floats.
import { InputError } from "@shiftwise/core";
import { kernelBytes, type Kernels } from "./kernels.js";

const PAGE_FLOATS = 2 ** 14;
/** At most 2 GB, so that every address is a positive i32. */
const PAGES = { initial: 16, maximum: 2 ** 15, shared: false };
/** The copies may take 32 MB besides the largest predictor's, so that it and the small members of its blend all stay. */
const CACHE_FLOATS = 2 ** 23;

/** Rounds up to whole vectors. */
export const padded = (floats: number): number => 4 * Math.ceil(floats / 4);

/** A kernel may read up to three floats past an array's end. */
const roomFor = ({ length }: Float32Array): number => padded(length + 3);

export class Workspace {
  readonly kernels: Kernels;
  /** Views of the whole memory. They are replaced when it grows. */
  floats: Float32Array;
  integers: Int32Array;
  /** Changes when the copies are dropped, which makes all earlier places invalid. */
  generation = 0;

  private readonly memory = new WebAssembly.Memory(PAGES);
  private places = new WeakMap<Float32Array, number>();
  private top = 0;
  private largest = 0;

  constructor() {
    const module = new WebAssembly.Module(kernelBytes(PAGES));
    this.kernels = new WebAssembly.Instance(module, { step: { memory: this.memory } }).exports as unknown as Kernels;
    this.floats = new Float32Array(this.memory.buffer);
    this.integers = new Int32Array(this.memory.buffer);
  }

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
    const lacking = this.top + size - this.floats.length;
    if (lacking <= 0) return this.top;
    try {
      this.memory.grow(Math.ceil(lacking / PAGE_FLOATS));
    } catch (cause) {
      throw new InputError("TOO_LARGE", "The drawn networks do not fit in memory. Use fewer draws.", { cause });
    }
    this.floats = new Float32Array(this.memory.buffer);
    this.integers = new Int32Array(this.memory.buffer);
    return this.top;
  }
}

let shared: Workspace | undefined;

/** Compiles the kernels on first use. */
export const workspace = (): Workspace => (shared ??= new Workspace());
