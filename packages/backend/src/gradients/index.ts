import { patchGradients } from "../patches.js";
import { tf } from "../tfjs.js";
import { rewriteCustomOps } from "./custom-ops.js";
import { elementWiseGradients } from "./element-wise.js";
import { reductionGradients } from "./reductions.js";
import { structuralGradients } from "./structural.js";

/**
 * A stock gradient that saves its op's output gets a copy that is cut off from the tape, so its own derivative is
 * silently wrong. Others pass through an op that has no gradient, and throw. The replacements save only inputs, and
 * are made of simple dense ops that can be differentiated again. Call it once: it changes TensorFlow.js globally.
 */
export function repairGradients(): void {
  for (const config of [
    ...elementWiseGradients(),
    ...reductionGradients(),
    ...structuralGradients(),
    ...patchGradients(),
  ]) {
    if (tf.getGradient(config.kernelName)) tf.unregisterGradient(config.kernelName);
    tf.registerGradient(config);
  }
  rewriteCustomOps();
}
