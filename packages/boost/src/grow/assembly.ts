// Short forms for writing the kernels.
import { type Code, FunctionBuilder, i32, type Local } from "@shiftwise/core/wasm";

export const at = (base: Code, offset = 0): { base: Code; offset: number } => ({ base, offset });
export const step = (pointer: Local, bytes: number): void => pointer.set(i32.add(pointer.get, i32.constant(bytes)));

export function integer(code: FunctionBuilder, value: Code): Local {
  const local = code.local("i32");
  local.set(value);
  return local;
}

export function until(code: FunctionBuilder, pointer: Local, end: Local, bytes: number, body: () => void): void {
  code.repeatWhile(i32.lessUnsigned(pointer.get, end.get), () => {
    body();
    step(pointer, bytes);
  });
}

/** A function with these parameters. */
export function declare<Name extends string>(...names: Name[]): [FunctionBuilder, Record<Name, Local>] {
  const code = new FunctionBuilder(names.length);
  return [code, Object.fromEntries(names.map((name, place) => [name, code.parameters[place]])) as Record<Name, Local>];
}
