import type { WebGPUBackend } from "@tensorflow/tfjs-backend-webgpu";
import { processorName } from "#platform";
import { tf } from "./tfjs.js";
import type { Device } from "./timings.js";

const SOFTWARE = /llvmpipe|lavapipe|softpipe|swiftshader|software|basic render|\bwarp\b/i;

export function gpuNamed(name: string, isFallback = false): Device {
  return { name, kind: isFallback || SOFTWARE.test(name) ? "software-gpu" : "gpu" };
}

/** What the active backend computes on. Call `useBackend` first. */
export function activeDevice(): Device {
  if (tf.getBackend() === "webgpu") {
    const info = (tf.backend() as WebGPUBackend).device.adapterInfo;
    const name = [info.vendor, info.architecture, info.device].filter(Boolean).join(" ");
    return gpuNamed(name, info.isFallbackAdapter);
  }
  if (tf.getBackend() === "webgl") {
    const { gl } = (tf.backend() as tf.MathBackendWebGL).gpgpu;
    const unmasked = gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL;
    return gpuNamed(String(gl.getParameter(unmasked ?? gl.RENDERER)));
  }
  // libtensorflow tells whether it found a CUDA device, but not which.
  const { isUsingGpuDevice } = tf.backend() as { isUsingGpuDevice?: boolean };
  return isUsingGpuDevice ? { name: "CUDA", kind: "gpu" } : { name: processorName(), kind: "cpu" };
}
