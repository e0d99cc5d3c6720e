import { CannotCompile } from "./cannot-compile.js";

/** An engine without SIMD, a content security policy, or a lack of memory. */
export function refusal(cause: unknown): CannotCompile {
  return new CannotCompile(`the WebAssembly engine refused it (${String(cause)})`, { cause });
}

/**
 * WebAssembly's promises wait for the engine's background work, often for 50 ms. But some browsers allow nothing else for
 * a large module on their main thread.
 */
export async function atOnceIfAllowed<Result>(atOnce: () => Result, later: () => Promise<Result>): Promise<Result> {
  try {
    return atOnce();
  } catch {
    return await later();
  }
}
