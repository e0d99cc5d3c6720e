import { normal, subkey, type Tensor, type Tensors, tf, uniform } from "@shiftwise/backend";
import { InputError } from "@shiftwise/core";
import type { Network, Parameter, Stream } from "@shiftwise/nn";
import type { SetEncoder } from "./set-encoder.js";

// The frozen parameters, each `[1, dimensions]`:
//   domain/mean, domain/scale   the distribution of z that serves all rows which come without a batch of domains
//   sources/centre              the source domains' average z
//   sources/spread              its variance among them
//   sources/rowNoise            the variance that a sample of n rows adds to a domain's z, times n

/** The running averages remember about this many steps. */
const MEMORY = 50;
/** The share of steps on which the rules are enforced for a z between and around the source domains'. */
const UNSEEN_SHARE = 0.25;

export function frozenParameters(dimensions: number): Parameter[] {
  const starts = {
    "domain/mean": 0,
    "domain/scale": 1,
    "sources/centre": 0,
    "sources/spread": 1,
    "sources/rowNoise": 0,
  };
  return Object.entries(starts).map(([name, centre]) => {
    return { name, shape: [1, dimensions], scale: 0, centre, group: "frozen" };
  });
}

/**
 * Keeps the source domains' statistics, and gives each step the z under which terms see the network: a source
 * domain's, the target's, or a draw from the sources' spread. Training ends on the average source domain.
 */
export function observer(
  encoder: SetEncoder,
  maskOf: (stream: Stream) => Tensor,
): NonNullable<Network["byDomain"]>["observe"] {
  return (fixed, { source, target }, { key, count, last }) => {
    const missing = [...encoder.parameters(source.x.shape[1]!), ...frozenParameters(1)].find(
      ({ name }) => !fixed[name],
    );
    if (missing) throw new InputError("BAD_OPTION", `"${missing.name}" cannot be bayesian. Take it out of groups.`);
    const own = encoder.encode(fixed, source.x, maskOf(source));
    const rate = tf.maximum(count.reciprocal(), 1 / MEMORY);
    const running = (name: string, values: Tensor): Tensor =>
      fixed[name]!.add(values.mean(0, true).sub(fixed[name]!).mul(rate));
    const centre = running("sources/centre", own.mean);
    const spread = running("sources/spread", own.mean.sub(centre).square().add(own.scale.square()));

    const aimed = target && encoder.encode(fixed, target.x, maskOf(target));
    // Drawn here, since the tuner averages over draws of z, and an average of domains hides what one of them breaks.
    const unseen = centre.add(spread.sqrt().mul(normal(subkey(key, "unseen"), centre.shape)));
    const beliefs = [{ mean: unseen, scale: tf.zerosLike(unseen) }, own, ...(aimed ? [aimed] : [])];
    const chances = beliefs.flatMap(({ mean: { shape } }, at) =>
      new Array<number>(shape[0]).fill(
        (at === 0 ? UNSEEN_SHARE : (1 - UNSEEN_SHARE) / (beliefs.length - 1)) / shape[0],
      ),
    );
    const picked = oneOf(chances, uniform(subkey(key, "domain"), [1, 1])).mul(tf.sub(1, last));
    return {
      "sources/centre": centre,
      "sources/spread": spread,
      "sources/rowNoise": running("sources/rowNoise", rowNoise(encoder, fixed, source.x, maskOf(source))),
      "domain/mean": picked.matMul(tf.concat(beliefs.map(({ mean }) => mean))).add(centre.mul(last)),
      "domain/scale": picked.matMul(tf.concat(beliefs.map(({ scale }) => scale))),
    };
  };
}

/** `[1, choices]`: 1 at the choice on which a uniform draw falls. */
function oneOf(chances: readonly number[], draw: Tensor): Tensor {
  let sum = 0;
  const inner = chances.slice(0, -1).map((chance) => (sum += chance));
  const passed = (edges: number[]): Tensor => draw.greaterEqual(tf.tensor2d([edges])).toFloat();
  return passed([-1, ...inner]).sub(passed([...inner, 2]));
}

/** `[K, dimensions]`, from the gap between the z of each domain's even rows and that of its odd rows. */
function rowNoise(encoder: SetEncoder, params: Tensors, x: Tensor, mask: Tensor): Tensor {
  const odd = mask.mul(tf.tensor1d(Float32Array.from({ length: mask.shape[1]! }, (_, at) => at % 2)));
  const even = mask.sub(odd);
  const gap = encoder.encode(params, x, odd).mean.sub(encoder.encode(params, x, even).mean);
  return gap.square().mul(odd.sum(1, true).mul(even.sum(1, true)).div(mask.sum(1, true).maximum(1)));
}
