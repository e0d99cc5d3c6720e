import { type Tensor, tf } from "./tfjs.js";

function replaceGradient(config: tf.GradConfig): void {
  if (tf.getGradient(config.kernelName)) tf.unregisterGradient(config.kernelName);
  tf.registerGradient(config);
}

/** Slopes written in terms of the op's input. */
const SLOPES: Record<string, (x: Tensor) => Tensor> = {
  Exp: (x) => x.exp(),
  Tanh: (x) => tf.sub(1, x.tanh().square()),
  Sigmoid: (x) => x.sigmoid().mul(tf.sub(1, x.sigmoid())),
  Elu: (x) => tf.minimum(x, 0).exp(),
};

/**
 * A stock gradient that saves its op's output gets a copy that is cut off from the tape, so its own derivative is
 * silently wrong. These save the input instead. Comparisons get the zero gradient that they lack.
 */
export function repairGradients(): void {
  for (const [kernelName, slope] of Object.entries(SLOPES))
    replaceGradient({
      kernelName,
      inputsToSave: ["x"],
      gradFunc: (dy, [x]) => ({ x: () => (dy as Tensor).mul(slope(x!)) }),
    });
  replaceGradient({
    kernelName: "Softmax",
    inputsToSave: ["logits"],
    gradFunc: (dy, [logits]) => ({
      logits: () => {
        const y = tf.softmax(logits!);
        const weighted = (dy as Tensor).mul(y);
        return weighted.sub(weighted.sum(-1, true).mul(y));
      },
    }),
  });
  for (const kernelName of ["Equal", "NotEqual", "Greater", "GreaterEqual", "Less", "LessEqual", "LogicalAnd"])
    replaceGradient({
      kernelName,
      inputsToSave: ["a", "b"],
      gradFunc: (_, [a, b]) => ({ a: () => tf.zeros(a!.shape), b: () => tf.zeros(b!.shape) }),
    });
  replaceGradient({
    kernelName: "LogicalNot",
    inputsToSave: ["x"],
    gradFunc: (_, [x]) => ({ x: () => tf.zeros(x!.shape) }),
  });
}
