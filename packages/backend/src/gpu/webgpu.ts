import { InputError } from "@shiftwise/core";
import type { WebGPUBackend, WebGPUProgram } from "@tensorflow/tfjs-backend-webgpu";
import { tf } from "../tfjs.js";
import { firstLine } from "../unavailable.js";
import { type DrawingDevice, SHADER_PARTS } from "./draws.js";
import { registerGpuKernels } from "./kernels.js";

const WORKGROUP = 64;

function drawProgram(count: number, distribution: string): WebGPUProgram {
  const { mix, w, scale, central, tail } = SHADER_PARTS;
  return {
    shaderKey: `shiftwise_${distribution}`,
    variableNames: [],
    uniforms: "key : vec2<u32>,",
    size: true,
    outputShape: [count],
    workgroupSize: [WORKGROUP, 1, 1],
    dispatchLayout: { x: [0] },
    dispatch: [Math.ceil(count / WORKGROUP), 1, 1],
    getUserCode: () => `
      fn mixBits(given : u32) -> u32 { var word = given; ${mix} return word; }
      fn drawUniform(u : f32) -> f32 { return u; }
      fn drawNormal(u : f32) -> f32 { let w = ${w}; return ${scale} * select(${tail}, ${central}, w < 5.0); }
      fn main(index : i32) {
        if (index >= uniforms.size) { return; }
        let bits = mixBits(mixBits(u32(index) + uniforms.key.x) ^ uniforms.key.y);
        let u = (f32(bits >> 9u) + 0.5) / 8388608.0;
        setOutputAtIndex(index, ${distribution === "normal" ? "drawNormal" : "drawUniform"}(u));
      }`,
  };
}

/**
 * WebGPU skips work that is invalid or does not fit, and leaves stale numbers in its result. Error scopes catch each
 * such fault, and the next read throws it.
 */
function throwFaultsOnRead(backend: WebGPUBackend): void {
  const { device } = backend;
  const filters = ["validation", "out-of-memory", "internal"] as const;
  const watch = (): void => filters.forEach((filter) => device.pushErrorScope(filter));
  const download = backend.getBufferData.bind(backend);
  let checked: Promise<unknown> = Promise.resolve();
  watch();
  backend.getBufferData = async (buffer) => {
    // This submits all pending work before it yields, so the scopes have seen that work.
    const values = download(buffer);
    const scopes = Promise.all(filters.map(() => device.popErrorScope()));
    watch();
    // Reads that overlap share a fault, which only the first one's scopes hold.
    const check = Promise.all([checked, scopes]).then(([, faults]) => {
      const fault = faults.findLast(Boolean);
      if (!fault) return;
      throw new InputError(
        "GPU_FAULT",
        `The GPU refused an op (${firstLine(fault.message)}). Use a smaller network or batch, or choose "wasm".`,
      );
    });
    checked = check;
    const [outcome] = await Promise.allSettled([check, values]);
    if (checked === check) checked = Promise.resolve();
    if (outcome.status === "rejected") throw outcome.reason;
    return values;
  };
}

/** Call it once, while `webgpu` is the active backend. */
export function prepareWebGpu(): void {
  const backend = tf.backend() as WebGPUBackend;
  const device: DrawingDevice = {
    holds: ({ dataId }) => Boolean(backend.tensorMap.get(dataId).resource),
    draw: (key, count, distribution) =>
      backend.runWebGPUProgram(drawProgram(count, distribution), [], "float32", [{ type: "uint32", data: [...key] }]),
  };
  registerGpuKernels("webgpu", device);
  throwFaultsOnRead(backend);
}
