import { openFit } from "@shiftwise/model/parts";
import { pickRows } from "../src/data/rows.js";
import { outcomeOf } from "../src/scoring/outcomes.js";

/**
 * A learner that trains nothing: every fit predicts `slope × the first feature + bias`, as `lineFor(request)` says. Its
 * trials have a noise of 1.
 */
export function fakeTrainer(lineFor) {
  const requests = [];
  function fit(request) {
    requests.push(request);
    const { slope = 1, bias = 0 } = lineFor(request);
    const { cols } = request.data.source.x;
    const kernel = { shape: [cols, 1], data: new Float32Array(cols).fill(slope, 0, 1) };
    const contents = { tensors: { kernel, bias: { shape: [1], data: Float32Array.of(bias) } }, metadata: {} };
    return { family: { name: "normal", centre: 0, scale: 1 }, members: [{ kind: "linear", weight: 1, contents }] };
  }
  return {
    requests,
    train: async (request) => fit(request),
    async tryOut(request, { heldOut }) {
      const outcome = outcomeOf(openFit(fit(request)), pickRows(request.data.source, heldOut));
      return { ...outcome, aleatoric: outcome.y.map(() => 1) };
    },
  };
}
