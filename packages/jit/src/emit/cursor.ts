import {
  type Address,
  type Code,
  ELEMENT_BYTES,
  type FunctionBuilder,
  i32,
  i32x4,
  load,
  type Local,
  store,
  type Stride,
} from "@shiftwise/core/wasm";
import { stridesOver } from "../graph/layout.js";
import type { Layout } from "../graph/nodes.js";

/** One vector of the innermost loop: `lanes` elements, starting `skip` after where the pointers stand. */
export interface Chunk {
  readonly skip: number;
  readonly lanes: number;
}

interface Pointer {
  readonly local: Local;
  readonly strides: readonly number[];
}

/** The pointers of a loop nest. Layouts with the same strides share one, and differ by a fixed offset. */
export class Cursor {
  private readonly pointers = new Map<string, Pointer>();
  private readonly byLayout = new Map<Layout, Pointer>();

  constructor(code: FunctionBuilder, lengths: readonly number[], layouts: readonly Layout[]) {
    for (const layout of layouts) {
      const strides = stridesOver(layout, lengths);
      const pointer = this.pointers.get(strides.join()) ?? { local: code.local("i32"), strides };
      this.pointers.set(strides.join(), pointer);
      this.byLayout.set(layout, pointer);
    }
  }

  /** How the pointers move when the loop at `depth` passes `elements`. */
  strides(depth: number, elements = 1): Stride[] {
    return [...this.pointers.values()].map(({ local, strides }) => [local, ELEMENT_BYTES * elements * strides[depth]!]);
  }

  moves(layout: Layout, depth: number): boolean {
    return this.byLayout.get(layout)!.strides[depth] !== 0;
  }

  /** `start` is the address of the memory that the layout describes. */
  load(layout: Layout, start: number, { skip, lanes }: Chunk): Code {
    return load(this.address(layout, start, skip), lanes, this.innerStride(layout));
  }

  store(layout: Layout, start: number, { skip, lanes }: Chunk, value: Code): Code {
    return store(this.address(layout, start, skip), value, lanes, this.innerStride(layout));
  }

  /** Where the chunk's elements lie in the layout, as int32 lanes. */
  positions(layout: Layout, { skip }: Chunk): Code {
    const passed = i32x4.shiftRightSigned(i32x4.splat(this.byLayout.get(layout)!.local.get), 2);
    const ahead = [0, 1, 2, 3].map((lane) => layout.offset + (skip + lane) * this.innerStride(layout));
    return i32x4.add(passed, i32x4.lanes(ahead));
  }

  private innerStride(layout: Layout): number {
    return this.byLayout.get(layout)!.strides.at(-1)!;
  }

  private address(layout: Layout, start: number, skip: number): Address {
    const { local, strides } = this.byLayout.get(layout)!;
    const offset = start + ELEMENT_BYTES * (layout.offset + skip * this.innerStride(layout));
    // A pointer that walks backwards is negative until the offset is added.
    if (strides.some((stride) => stride < 0)) return { base: i32.add(local.get, i32.constant(offset)), offset: 0 };
    return { base: local.get, offset };
  }
}
