export { BACKEND_NAMES, type BackendName } from "./backend-names.js";
export { logSoftmax, stopGradient, type Tensors, valueAndGradients } from "./ops.js";
export { normal, subkey, type TensorKey, tensorKey, uniform } from "./random.js";
export { RANDOM_KERNEL, type RandomAttributes } from "./random-kernel.js";
export { type Tensor, tf } from "./tfjs.js";
export { useBackend } from "./use-backend.js";
