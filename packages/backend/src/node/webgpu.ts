import { unavailable } from "../unavailable.js";
import { checkOneCopy, findPeer, load, loadPeer } from "./peers.js";

const DAWN = "webgpu";
const BACKEND = "@tensorflow/tfjs-backend-webgpu";

interface Dawn {
  readonly globals: object;
  create(options: string[]): GPU;
}

let loaded = false;

/** Puts Dawn where a browser has WebGPU, since TensorFlow.js looks for it there as it loads. */
export async function loadWebGpu(): Promise<void> {
  if (loaded) return;
  for (const peer of [DAWN, BACKEND]) findPeer("webgpu", peer, `${DAWN} ${BACKEND}`);
  checkOneCopy("webgpu", BACKEND, "@tensorflow/tfjs-core");
  const dawn = loadPeer("webgpu", DAWN, () => load(DAWN) as Dawn);
  // Node 20 has no navigator.
  const host = ((globalThis as { navigator?: { gpu?: GPU } }).navigator ??= {});
  Object.assign(globalThis, dawn.globals);
  host.gpu ??= dawn.create([]);
  if (!(await host.gpu.requestAdapter()))
    throw unavailable("webgpu", "found no GPU", "Install a Vulkan, Metal or Direct3D 12 driver");
  loadPeer("webgpu", BACKEND, () => void load(BACKEND));
  loaded = true;
}
