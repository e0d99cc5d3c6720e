import { type Code, flatten, list, sized, unsigned } from "./encoding.js";
import { FunctionBuilder, VALUE_TYPES } from "./function-builder.js";
import { i32 } from "./instructions.js";

const HEADER = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const SECTIONS = { type: 1, function: 3, memory: 5, export: 7, code: 10 } as const;
const [FUNCTION_EXPORT, MEMORY_EXPORT, FUNCTION_TYPE, CALL] = [0, 2, 0x60, 0x10];
const PAGE_BYTES = 65_536;

const section = (name: keyof typeof SECTIONS, items: readonly Code[]): Code => [SECTIONS[name], sized(list(items))];
const text = (name: string): Code => list(Array.from(new TextEncoder().encode(name)));

export interface Call {
  readonly callee: FunctionBuilder;
  readonly args: readonly number[];
}

/** A module that exports `memory`, and for each sequence a function that makes its calls in order. */
export function encodeModule(
  sequences: Readonly<Record<string, readonly Call[]>>,
  memoryBytes: number,
): Uint8Array<ArrayBuffer> {
  const indices = new Map<FunctionBuilder, number>();
  const indexOf = (body: FunctionBuilder): Code => {
    if (!indices.has(body)) indices.set(body, indices.size);
    return unsigned(indices.get(body)!);
  };
  const exported = Object.entries(sequences).map(([name, calls]): Code => {
    const caller = new FunctionBuilder();
    for (const { callee, args } of calls) caller.emit([args.map(i32.constant), CALL, indexOf(callee)]);
    return [text(name), FUNCTION_EXPORT, indexOf(caller)];
  });
  const functions = [...indices.keys()];
  const arities = [...new Set(functions.map(({ parameters }) => parameters.length))];
  const types = arities.map((arity) => [FUNCTION_TYPE, list(Array<number>(arity).fill(VALUE_TYPES.i32)), list([])]);
  const pages = unsigned(Math.ceil(memoryBytes / PAGE_BYTES));
  return Uint8Array.from(
    flatten([
      HEADER,
      section("type", types),
      section(
        "function",
        functions.map(({ parameters }) => arities.indexOf(parameters.length)),
      ),
      // The least and the greatest size are equal, so views on the memory stay valid.
      section("memory", [[1, pages, pages]]),
      section("export", [...exported, [text("memory"), MEMORY_EXPORT, 0]]),
      section(
        "code",
        functions.map((body) => body.encode()),
      ),
    ]),
  );
}
