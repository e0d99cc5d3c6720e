export const BACKEND_NAMES = ["cpu", "wasm", "node", "node-gpu"] as const;
export type BackendName = (typeof BACKEND_NAMES)[number];

/** The backends that are optional peers, and that need Node. */
export type NativeName = Exclude<BackendName, "cpu" | "wasm">;
