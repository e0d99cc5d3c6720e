export const BACKEND_NAMES = ["cpu", "wasm", "node", "node-gpu", "webgpu", "webgl"] as const;
export type BackendName = (typeof BACKEND_NAMES)[number];

/** The backends that run on libtensorflow. They are optional peers, and need Node. */
export type NativeName = "node" | "node-gpu";

/** What TensorFlow.js calls each backend. */
export const engineName = (name: BackendName): string => (name.startsWith("node") ? "tensorflow" : name);
