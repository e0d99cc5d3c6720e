import { type Code, flatten, list, sized, unsigned } from "./encoding.js";
import { FunctionBuilder, VALUE_TYPES } from "./function-builder.js";
import { i32 } from "./instructions.js";

const HEADER = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const SECTIONS = { type: 1, import: 2, function: 3, export: 7, code: 10 } as const;
const [FUNCTION_EXPORT, MEMORY_IMPORT, FUNCTION_TYPE, CALL] = [0, 2, 0x60, 0x10];

const section = (name: keyof typeof SECTIONS, items: readonly Code[]): Code => [SECTIONS[name], sized(list(items))];
const text = (name: string): Code => list(Array.from(new TextEncoder().encode(name)));

export interface Call {
  readonly callee: FunctionBuilder;
  readonly args: readonly number[];
}

/** In pages. */
export interface MemorySize {
  readonly initial: number;
  readonly maximum: number;
  readonly shared: boolean;
}

/** A module that imports `step.memory`. Each export is a function, or a sequence of calls to be made in order. */
export function encodeModule(
  exports: Readonly<Record<string, FunctionBuilder | readonly Call[]>>,
  { initial, maximum, shared }: MemorySize,
): Uint8Array<ArrayBuffer> {
  const indices = new Map<FunctionBuilder, number>();
  const indexOf = (body: FunctionBuilder): Code => {
    if (!indices.has(body)) indices.set(body, indices.size);
    return unsigned(indices.get(body)!);
  };
  const exported = Object.entries(exports).map(([name, body]): Code => {
    if (body instanceof FunctionBuilder) return [text(name), FUNCTION_EXPORT, indexOf(body)];
    const caller = new FunctionBuilder();
    for (const { callee, args } of body) caller.emit([args.map(i32.constant), CALL, indexOf(callee)]);
    return [text(name), FUNCTION_EXPORT, indexOf(caller)];
  });
  const functions = [...indices.keys()];
  const arities = [...new Set(functions.map(({ parameters }) => parameters.length))];
  const types = arities.map((arity) => [FUNCTION_TYPE, list(Array<number>(arity).fill(VALUE_TYPES.i32)), list([])]);
  const limits = [shared ? 3 : 1, unsigned(initial), unsigned(maximum)];
  return Uint8Array.from(
    flatten([
      HEADER,
      section("type", types),
      section("import", [[text("step"), text("memory"), MEMORY_IMPORT, limits]]),
      section(
        "function",
        functions.map(({ parameters }) => arities.indexOf(parameters.length)),
      ),
      section("export", exported),
      section(
        "code",
        functions.map((body) => body.encode()),
      ),
    ]),
  );
}
