import { subkey, type Tensor, tensorKey, tf, valueAndGradients } from "@shiftwise/backend";
import { deriveKey, type Warning } from "@shiftwise/core";
import { realise } from "../architecture.js";
import { type Batch, toStream } from "../data/stream.js";
import type { Snapshot } from "../posterior.js";
import { type Arrays, readBack, toTensors, within } from "../records.js";
import type { Tuning } from "../term.js";
import type { Problem } from "./problem.js";

/** The share of a term's loss that the trial step should remove, to first order. */
const TRIAL_REDUCTION = 0.5;
/** Two terms conflict if the other's loss rises by this share of what was removed. */
const CONFLICT_SHARE = 0.25;

/**
 * A warning for each tuned term that is still violated too often, and for each other term that conflicts with it.
 * `heldOut` has the rows of each stream, and `settings` each tuned term's last ones. `subject` is the same for warnings
 * about the same terms.
 */
export async function shortfallWarnings(
  problem: Problem,
  snapshot: Snapshot,
  heldOut: readonly Arrays[],
  settings: readonly (Tuning["start"] | undefined)[],
): Promise<(Warning & { subject: string })[]> {
  const { terms } = problem;
  const warnings = [];
  for (const [at, { name, tuning, agreesWith = [] }] of terms.entries()) {
    const shortfall = tuning?.shortfall?.(settings[at]!);
    if (!shortfall) continue;
    warnings.push({
      code: "RULE_UNMET",
      subject: `${at}`,
      message: `"${name}" ${shortfall}. Train for longer, or accept more.`,
    });
    const changes = await lossChangesAfterStep(problem, snapshot, heldOut, at);
    for (const [other, change] of changes.entries()) {
      // Compatible terms can have opposed gradients where only a boundary satisfies both, so `agreesWith` overrules the
      // test.
      if (agreesWith.includes(terms[other]!.name) || !(changes[at]! < 0 && change > -CONFLICT_SHARE * changes[at]!))
        continue;
      const pair = [at, other].sort((a, b) => a - b);
      const [first, second] = pair.map((each) => terms[each]!.name);
      warnings.push({
        code: "RULES_CONFLICT",
        subject: pair.join(),
        message: `"${first}" and "${second}" contradict each other, alone or through a third rule: keeping one breaks the other. Remove or narrow one.`,
      });
    }
  }
  return warnings;
}

/** How each term's loss changes after one gradient step on the term at index `reduced` alone. */
async function lossChangesAfterStep(
  { architecture, posterior, streams, terms, key }: Problem,
  snapshot: Snapshot,
  heldOut: readonly Arrays[],
  reduced: number,
): Promise<number[]> {
  const { changes } = await readBack(() => {
    const root = tensorKey(deriveKey(key, "shortfall"));
    const draw = posterior.draw(toTensors(snapshot.posterior), subkey(root, "posterior"));
    const batch = Object.fromEntries(
      Object.keys(streams).map((name, at) => [name, toStream(toTensors(heldOut[at]!))]),
    ) as Batch;
    function cost(at: number, weights: Tensor): Tensor {
      const term = terms[at]!;
      // Held-out rows have no labels here, and only a term with a batch of its own is known not to need them.
      if (!term.tuning && term.rows === undefined) return tf.scalar(0);
      const network = realise(architecture, { ...draw, weights }, toTensors(snapshot.fixed), {
        key: root,
        training: false,
      });
      const params = toTensors(within(`${at}`, snapshot.terms));
      return term
        .loss({
          batch,
          h: network.h,
          outputs: (name) => network.apply(batch[name]!.x),
          network,
          key: subkey(root, at),
          progress: tf.scalar(1),
          params,
        })
        .mul(term.weight ?? 1);
    }
    const { value, gradients } = valueAndGradients(({ weights }) => cost(reduced, weights!), {
      weights: draw.weights,
    });
    const move = gradients.weights!.mul(value.mul(TRIAL_REDUCTION).div(gradients.weights!.square().sum().add(1e-30)));
    return { changes: tf.stack(terms.map((_, at) => cost(at, draw.weights.sub(move)).sub(cost(at, draw.weights)))) };
  });
  return Array.from(changes!.data);
}
