import { upTo } from "@shiftwise/core/statistics";
import { type FamilySpec, kindOf, type Link, openFit, type StoredFit } from "@shiftwise/model/parts";
import { mlp } from "@shiftwise/nn";
import { directionTo, tiltedWeights } from "../data/direction.js";
import { sampleRows, type TableData, withWeights } from "../data/rows.js";
import { familySpecFor } from "./family-spec.js";
import type { Learner, Run, Setup } from "./learner.js";
import { fitNetwork, withCurves } from "./network.js";
import { fitLine, type Line } from "./plain-line.js";
import { storeNetwork } from "./stored-network.js";
import { treeLabels } from "./tree-labels.js";

const LINE = {
  /** With the `map` posterior's factor of 3, this is the plain prior. */
  klWeight: 1 / 3,
  steps: 1000,
  /** Under shift, the prior on each slope has at least this precision for each row. */
  ridge: 0.1,
  /** Beside trees it learns from a sample of this many cells, or this many rows. */
  mostCells: 5e6,
  leastRows: 20_000,
};

function storeLine({ kernel, bias }: Line, family: FamilySpec, link?: Link): StoredFit {
  const tensors = {
    kernel: { shape: [kernel.length / bias.length, bias.length], data: kernel },
    bias: { shape: [bias.length], data: bias },
  };
  return {
    family,
    members: [{ kind: "linear", weight: 1, contents: { tensors, metadata: {} }, ...(link && { link }) }],
  };
}

/** Trees lead only under rules and a loss that a plain line can share, so then no network is needed. */
function besideTrees({ source }: TableData, { settings, key }: Run, setup: Setup): StoredFit {
  const family = familySpecFor(setup, source.y);
  const rows = sampleRows(source, Math.max(LINE.leastRows, Math.floor(LINE.mostCells / source.x.cols)), key);
  const labels = treeLabels(rows, setup, family);
  // The plain prior gives the slopes a variance of 1 between them.
  const precision = (((rows.x.cols * settings.klWeight) / LINE.klWeight) * rows.x.rows) / source.x.rows;
  return storeLine(fitLine(rows.x, labels, { ...setup, precision }), family, labels.link);
}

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
    if (setup.lead === "trees") return besideTrees(data, run, setup);
    const network = withCurves(setup, mlp([]), [], data.source.y);
    if (setup.lead === "linear") return storeNetwork(await fitNetwork(data, run, context, { network }), setup);
    // As a partner it needs no doubt of its own.
    const model = await fitNetwork(data, run, context, { network, posterior: "map" });
    const {
      family,
      members: [stored],
    } = storeNetwork(model, setup);
    const { link, ...beforeLink } = stored!;
    const { predictor } = openFit({ family, members: [beforeLink] });
    const { cols } = data.source.x;
    // Its curves are straight, so each input has one slope.
    const slopes = upTo(cols).flatMap((input) => predictor.effects(new Map([[input, 1]])).map(({ low }) => low));
    const bias = predictor.predict({ rows: 1, cols, data: new Float32Array(cols) }).location;
    return storeLine({ kernel: Float32Array.from(slopes), bias }, family, link);
  },
};
