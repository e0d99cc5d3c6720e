import { type Code, flatten, list, sized, unsigned } from "./encoding.js";
import { FunctionBuilder } from "./function-builder.js";

const HEADER = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const SECTIONS = { type: 1, function: 3, memory: 5, export: 7, code: 10 } as const;
const [FUNCTION_EXPORT, MEMORY_EXPORT, FUNCTION_TYPE, CALL] = [0, 2, 0x60, 0x10];
const PAGE_BYTES = 65_536;

const section = (name: keyof typeof SECTIONS, items: readonly Code[]): Code => [SECTIONS[name], sized(list(items))];
const text = (name: string): Code => list(Array.from(new TextEncoder().encode(name)));

/** A module that exports `memory`, and for each sequence a function that calls its members in order. */
export function encodeModule(
  sequences: Readonly<Record<string, readonly FunctionBuilder[]>>,
  memoryBytes: number,
): Uint8Array<ArrayBuffer> {
  const functions: FunctionBuilder[] = [];
  const exported = Object.entries(sequences).map(([name, members]): Code => {
    const caller = new FunctionBuilder();
    for (const member of members) caller.emit([CALL, unsigned(functions.push(member) - 1)]);
    return [text(name), FUNCTION_EXPORT, unsigned(functions.push(caller) - 1)];
  });
  const pages = unsigned(Math.ceil(memoryBytes / PAGE_BYTES));
  return Uint8Array.from(
    flatten([
      HEADER,
      section("type", [[FUNCTION_TYPE, list([]), list([])]]),
      section(
        "function",
        functions.map(() => 0),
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
