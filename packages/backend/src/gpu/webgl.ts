import { tf } from "../tfjs.js";
import { unavailable } from "../unavailable.js";
import { type DrawingDevice, SHADER_PARTS } from "./draws.js";
import { registerGpuKernels } from "./kernels.js";

/** WebGL 1 has no integer arithmetic for the draws, and half floats would lose small gradients silently. */
export function checkWebGl(): void {
  const flags = tf.env();
  if (!tf.findBackendFactory("webgl")) throw unavailable("webgl", "runs only in a browser", 'Choose "webgpu" here');
  if (flags.getNumber("WEBGL_VERSION") !== 2 || !flags.getBool("WEBGL_RENDER_FLOAT32_ENABLED"))
    throw unavailable("webgl", "needs WebGL 2 with float32 textures", "Turn on the browser's graphics acceleration");
}

function drawProgram(count: number, distribution: string): tf.GPGPUProgram {
  const { mix, w, scale, central, tail } = SHADER_PARTS;
  return {
    variableNames: [],
    outputShape: [count],
    customUniforms: [{ name: "key", type: "ivec2" }],
    userCode: `
      uint mixBits(uint word) { ${mix} return word; }
      float drawUniform(float u) { return u; }
      float drawNormal(float u) { float w = ${w}; return ${scale} * (w < 5.0 ? ${central} : ${tail}); }
      void main() {
        uint bits = mixBits(mixBits(uint(getOutputCoords()) + uint(key.x)) ^ uint(key.y));
        float u = (float(bits >> 9u) + 0.5) / 8388608.0;
        setOutput(${distribution === "normal" ? "drawNormal" : "drawUniform"}(u));
      }`,
  };
}

/** Call it once, while `webgl` is the active backend. */
export function prepareWebGl(): void {
  const backend = tf.backend() as tf.MathBackendWebGL;
  const device: DrawingDevice = {
    holds: ({ dataId }) => Boolean(backend.texData.get(dataId).texture),
    draw: (key, count, distribution) =>
      backend.runWebGLProgram(drawProgram(count, distribution), [], "float32", [key.map((word) => word | 0)]),
  };
  registerGpuKernels("webgl", device);
}
