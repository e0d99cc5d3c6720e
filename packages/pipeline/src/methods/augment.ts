import { deriveKey, type Matrix, rowOf } from "@shiftwise/core";
import { upTo } from "@shiftwise/core/statistics";
import { hasShape, ignoredBy, isSoftened, ruledFeatures, type RuledRows } from "@shiftwise/model/parts";
import { createModel, type Model } from "@shiftwise/nn";
import { augmentFeatures } from "@shiftwise/shift/shallow";
import { largestDomains } from "../data/domains.js";
import { joinRows, type LabelledRows, sampleRows, type TableData } from "../data/rows.js";
import type { Run } from "../learners/learner.js";
import { usualNetwork } from "../learners/network.js";
import { constantFor, UNNAMED, widenedNetwork } from "../learners/widened.js";
import type { Method, MethodContext } from "./method.js";

/** Source domains get blocks of their own, from the largest, until a row is this wide. The others share the last. */
const MOST_INPUTS = 1000;
/** A table that would widen to more values than this is sampled. */
const MOST_VALUES = 20_000_000;

type Rows = Matrix<Float32Array>;

/** Each row and then its constant, from column `start` of a row of zeros. */
export function placed(x: Rows, width = x.cols + 1, start = 0): Rows {
  const { rows, cols } = x;
  const data = new Float32Array(rows * width);
  for (let row = 0; row < rows; row++) {
    data.set(rowOf(x, row), row * width + start);
    data[row * width + start + cols] = constantFor(cols);
  }
  return { rows, cols: width, data };
}

export interface Blocks {
  readonly width: number;
  readonly copies: number;
  readonly source: LabelledRows;
  readonly widenSource: (rows: LabelledRows) => Rows;
  readonly widenTarget: (x: Rows) => Rows;
}

/** Trains on widened rows, and gives a model that takes the target's rows as they are. */
export async function learnInBlocks(
  { learn, constrain, rules }: MethodContext,
  data: TableData,
  run: Run,
  blocks: Blocks,
): Promise<Model> {
  const { width, copies, widenSource, widenTarget } = blocks;
  const { features } = data;
  const fitting = <Some extends RuledRows>(rows: Some, name: string): Some =>
    sampleRows(rows, Math.floor(MOST_VALUES / width), deriveKey(run.key, name));
  const source = fitting(blocks.source, "source");
  const labelled = fitting(data.labelledTarget!, "labelled");
  // Rules must hold for the function that predicts, so they bind on every row as if it were the target's.
  const ruled = fitting(joinRows(data.source, data.target), "target");
  const named = upTo(copies).flatMap(() => [...features, UNNAMED]);
  const ignored = ignoredBy(rules.filter((rule) => !isSoftened(rule)));
  const curved = new Set(
    rules.flatMap((rule) => (rule.isExact && hasShape(rule) ? ruledFeatures(rule, features) : [])),
  );
  // The curves read the first copy of a ruled column, and the target's other copy must not reach the network either.
  const muted = named.flatMap(({ column }, at) =>
    ignored.has(column) || curved.has(at - features.length - 1) ? [at] : [],
  );
  const network = constrain(usualNetwork(run.settings), run.settings.hidden, source.y);
  const model = await learn(
    {
      source: { ...source, x: widenSource(source), domains: undefined },
      labelledTarget: { ...labelled, x: widenTarget(labelled.x), domains: undefined },
      target: { ...ruled, x: widenTarget(ruled.x) },
      features: upTo(width).map((at) => named[at] ?? UNNAMED),
    },
    run,
    { network: widenedNetwork(network, { width, copies, active: named.length, muted }) },
  );
  const inputs = { features, scales: model.architecture.inputs.scales.slice(0, features.length) };
  return createModel({ ...model, architecture: { ...model.architecture, inputs } });
}

/** Feature augmentation (Daumé, 2007): a shared copy of each row, and one in its domain's block. The target is domain 0. */
const trainAugmented: Method["train"] = (context, data, run) => {
  const block = data.features.length + 1;
  const most = Math.max(1, Math.floor(MOST_INPUTS / block) - 2);
  const { ids, count } = largestDomains(data.source.domains ?? data.source.y.map(() => 0), most);
  function widen(x: Rows, domain: number | Float64Array): Rows {
    const wide = augmentFeatures(placed(x), { domains: count + 1, domain });
    return { ...wide, data: Float32Array.from(wide.data) };
  }
  return learnInBlocks(context, data, run, {
    width: (count + 2) * block,
    copies: 2,
    source: { ...data.source, domains: ids.map((id) => id + 1) },
    widenSource: ({ x, domains }) => widen(x, domains!),
    widenTarget: (x) => widen(x, 0),
  });
};

export const augmentation: Method = { needs: ["labelledTarget"], leavesSource: true, train: trainAugmented };
