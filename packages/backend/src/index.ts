export { BACKEND_NAMES, type BackendName } from "./backend-names.js";
export { PATCH_KERNELS, type PatchAttributes } from "./kernels/patches.js";
export { logSoftmax, stopGradient, type Tensors, valueAndGradients } from "./ops.js";
export { patches, type PatchOptions } from "./patches.js";
export { normal, subkey, type TensorKey, tensorKey, uniform } from "./random.js";
export { RANDOM_KERNEL, type RandomAttributes } from "./random-kernel.js";
export { type Tensor, tf } from "./tfjs.js";
export { useBackend } from "./use-backend.js";
