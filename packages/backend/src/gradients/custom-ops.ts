import { logSoftmax } from "../ops.js";
import { type Tensor, tf } from "../tfjs.js";

/** By the name of the op: what its one `customGrad` computes, in ops that the tape can follow. */
const REWRITES: Record<string, (first: Tensor, second: Tensor) => Tensor> = {
  logSoftmax: (logits) => logSoftmax(logits.toFloat()),
  logSigmoid: (x) => x.neg().softplus().neg(),
  softmaxCrossEntropy: (labels, logits) => logSoftmax(logits.toFloat()).mul(labels).sum(-1).neg(),
};

/**
 * These ops carry their faulty gradients in a `customGrad`, which the registry cannot reach. Each op opens a scope
 * under its own name, so the engine can tell which one is asking, and hand back the rewrite instead.
 */
export function rewriteCustomOps(): void {
  const engine = tf.engine();
  const stock = engine.customGrad.bind(engine);
  const byScope = new Map(Object.entries(REWRITES).map(([op, rewrite]) => [op + tf.OP_SCOPE_SUFFIX, rewrite]));
  engine.customGrad = <Result extends Tensor>(...definition: Parameters<typeof stock<Result>>) => {
    const rewrite = byScope.get(engine.state.activeScope?.name);
    if (!rewrite) return stock(...definition);
    // A scope of its own, so that a `customGrad` inside the rewrite is not taken for the op's.
    return (...inputs) => tf.tidy(() => rewrite(...(inputs as [Tensor, Tensor]))) as Result;
  };
}
