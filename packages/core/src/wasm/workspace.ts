import type { FunctionBuilder } from "./function-builder.js";
import { encodeModule } from "./module.js";

const PAGE_BYTES = 65_536;
/** A memory never shrinks, so one that is kept stops at 40 MiB. */
const KEPT_PAGES = 640;

export interface Workspace<Name extends string> {
  /** They take byte addresses: 8 times an index into `cells`. */
  readonly kernels: Readonly<Record<Name, (...addresses: number[]) => void>>;
  /** It holds whatever the last task left. */
  readonly cells: Float64Array;
}

/**
 * Gives a module's kernels with at least `length` cells, which serve until the next call. The module is compiled on first
 * use. Tasks share one memory, since each reserves gigabytes of address space, but one of over 40 MiB gets its own, which is
 * collected with it. With `keepsAll` there is only ever one, so what a task leaves is there for the next.
 */
export function workspaces<Name extends string>(
  build: () => Record<Name, FunctionBuilder>,
  { keepsAll = false } = {},
): (length: number) => Workspace<Name> {
  let module: WebAssembly.Module | undefined;
  let kept: (Workspace<Name> & { readonly memory: WebAssembly.Memory }) | undefined;
  function start(pages: number): NonNullable<typeof kept> {
    const limits = { initial: 0, maximum: 65_536, shared: false };
    module ??= new WebAssembly.Module(encodeModule(build(), limits));
    const memory = new WebAssembly.Memory({ ...limits, initial: pages });
    const kernels = new WebAssembly.Instance(module, { step: { memory } }).exports as Workspace<Name>["kernels"];
    return { memory, kernels, cells: new Float64Array(memory.buffer) };
  }
  return (length) => {
    const pages = Math.ceil((8 * length) / PAGE_BYTES);
    if (pages > KEPT_PAGES && !keepsAll) return start(pages);
    kept ??= start(pages);
    if (kept.cells.length < length) {
      kept.memory.grow(pages - kept.cells.byteLength / PAGE_BYTES);
      kept = { ...kept, cells: new Float64Array(kept.memory.buffer) };
    }
    return kept;
  };
}
