import { upTo } from "@shiftwise/core/statistics";
import { kindOf, openFit } from "@shiftwise/model/parts";
import { mlp } from "@shiftwise/nn";
import { directionTo, tiltedWeights } from "../data/direction.js";
import { withWeights } from "../data/rows.js";
import type { Learner } from "./learner.js";
import { fitNetwork, withCurves } from "./network.js";
import { storeNetwork } from "./stored-network.js";

const LINE = {
  /** With the `map` posterior's factor of 3, this is the plain prior. */
  klWeight: 1 / 3,
  steps: 1000,
  /** Under shift, the prior on each slope has at least this precision for each row. */
  ridge: 0.1,
};

/** A linear or logistic model, fitted under the same rules as the network. */
export const linearLearner: Learner = {
  title: "linear model",
  isNetwork: true,
  // A line cannot learn a soft limit, and an average in log-odds need not keep a gap between groups closed.
  obeys: (rule) => (rule.isExact ? "by construction" : kindOf(rule).about === "slopes" ? "by a loss" : undefined),
  ladder: () => [{ hidden: [], klWeight: LINE.klWeight, noise: "constant" }],
  steps: LINE.steps,
  /**
   * A line cannot fit everywhere, so it is fitted where the target is (Shimodaira, 2000). Its slopes are held down too:
   * correlated columns get large opposed slopes, which stop cancelling once those columns part.
   */
  towardTarget(data, settings) {
    const { x, weights = tiltedWeights(directionTo(x, data.target!.x)) } = data.source;
    const klWeight = settings.klWeight * Math.max(1, (LINE.ridge * x.rows) / x.cols);
    return { data: withWeights(data, weights), settings: { ...settings, klWeight } };
  },
  async fit(data, run, context) {
    const { setup } = context;
    const network = withCurves(setup, mlp([]), [], data.source.y);
    if (setup.lead === "linear") return storeNetwork(await fitNetwork(data, run, context, { network }), setup);
    // As a partner it needs no doubt of its own.
    const model = await fitNetwork(data, run, context, { network, posterior: "map" });
    const {
      family,
      members: [stored],
    } = storeNetwork(model, setup);
    const { link, ...beforeLink } = stored!;
    const { predictor, width } = openFit({ family, members: [beforeLink] });
    const { cols } = data.source.x;
    // Its curves are straight, so each input has one slope.
    const slopes = upTo(cols).flatMap((input) => predictor.effects(new Map([[input, 1]])).map(({ low }) => low));
    const tensors = {
      kernel: { shape: [cols, width], data: Float32Array.from(slopes) },
      bias: { shape: [width], data: predictor.predict({ rows: 1, cols, data: new Float32Array(cols) }).location },
    };
    const contents = { tensors, metadata: {} };
    return { family, members: [{ kind: "linear", weight: 1, contents, ...(link && { link }) }] };
  },
};
