// Values as JSON text. It is parsed, and never evaluated.
import { createHash } from "node:crypto";
import { ShiftwiseError } from "@shiftwise/core";

const ARRAYS = { Float64Array, Float32Array, Int32Array, Uint32Array, Int16Array, Uint16Array, Int8Array, Uint8Array };
type ArrayName = keyof typeof ARRAYS;
type NumberArray = InstanceType<(typeof ARRAYS)[ArrayName]>;

/** What stands for a value that JSON lacks. An object with a `$` of its own is listed as `entries`. */
type Tagged =
  | { $: "number"; text: string }
  | { $: "entries"; entries: [string, unknown][] }
  | { $: ArrayName; hash?: string; base64?: string };

/** A smaller array is cheaper to send again than to look up. */
const LEAST_STORED_BYTES = 1024;

const hashes = new WeakMap<object, string>();
export const hashOf = (bytes: Uint8Array): string => createHash("sha256").update(bytes).digest("hex");

/** With `stored`, each large array goes there under its SHA-256, and the text only names it. Such arrays must not change. */
export function toWire(value: unknown, stored?: Map<string, Buffer>): string {
  function tag(part: unknown): unknown {
    if (typeof part === "number" && (!Number.isFinite(part) || Object.is(part, -0)))
      return { $: "number", text: part === 0 ? "-0" : String(part) };
    if (typeof part === "function" || part instanceof Map || part instanceof Set)
      throw new ShiftwiseError("BAD_JOB", "A job holds a function, a map or a set. Give only JSON and typed arrays.");
    if (typeof part !== "object" || part === null) return part;
    if (!ArrayBuffer.isView(part)) return "$" in part ? { $: "entries", entries: Object.entries(part) } : part;
    const $ = (part as NumberArray)[Symbol.toStringTag];
    const bytes = Buffer.from(part.buffer, part.byteOffset, part.byteLength);
    if (!stored || bytes.length < LEAST_STORED_BYTES) return { $, base64: bytes.toString("base64") };
    const hash = hashes.get(part) ?? hashes.set(part, hashOf(bytes)).get(part)!;
    stored.set(hash, bytes);
    return { $, hash };
  }
  return JSON.stringify([value], (_, part: unknown) => tag(part));
}

export async function fromWire(text: string, fetch?: (hash: string) => Promise<Uint8Array>): Promise<unknown> {
  const arrays = new Map<string, NumberArray>();
  async function restore(part: unknown): Promise<unknown> {
    if (typeof part !== "object" || part === null) return part;
    if (Array.isArray(part)) {
      for (const [at, item] of part.entries()) part[at] = await restore(item);
      return part;
    }
    const tagged = part as Tagged;
    if (tagged.$ === "number") return Number(tagged.text);
    if (tagged.$ === undefined || tagged.$ === "entries")
      return Object.fromEntries(
        (await restore(tagged.$ ? tagged.entries : Object.entries(part))) as [string, unknown][],
      );
    const { $, hash, base64 = "" } = tagged;
    if (!Object.hasOwn(ARRAYS, $) || (hash && !fetch))
      throw new ShiftwiseError("BAD_JOB", "A job holds a value that cannot be read.");
    // The copy is aligned, and has its buffer to itself.
    const read = (bytes: Uint8Array): NumberArray => new ARRAYS[$](new Uint8Array(bytes).buffer);
    if (!hash) return read(Buffer.from(base64, "base64"));
    if (!arrays.has($ + hash)) arrays.set($ + hash, read(await fetch!(hash)));
    return arrays.get($ + hash);
  }
  return ((await restore(JSON.parse(text))) as [unknown])[0];
}
