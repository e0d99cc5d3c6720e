import { columnOf, upTo } from "@shiftwise/core/statistics";
import { CORRECTION, meanLocations, type RuledRows, type StoredFit } from "@shiftwise/model/parts";
import { mlp } from "@shiftwise/nn";
import { distill, type DistillOptions } from "@shiftwise/transfer/adapt";
import type { TableData } from "../data/rows.js";
import { restoreNetwork } from "../learners/stored-network.js";
import { balanced } from "./baselines.js";
import type { Method } from "./method.js";

const STUDENT = [16];
const HINTS = 0.1;

/** Only a network can run inside the student's training step, so what the rest of a blend adds goes with each row. */
function withPartners(fit: StoredFit, data: TableData): [TableData, DistillOptions["blend"]] {
  if (fit.members.length === 1) return [data, undefined];
  // A correction takes the network in, so then all of the model goes with each row.
  const isCorrected = fit.members.some(({ kind }) => kind === CORRECTION);
  const members = fit.members.slice(Number(!isCorrected));
  let names: string[] = [];
  function marked<Rows extends RuledRows>(rows: Rows): Rows {
    const added = meanLocations({ members }, rows.x);
    names = upTo(added.cols).map((output) => `(teacher ${output})`);
    return {
      ...rows,
      columns: { ...rows.columns, ...Object.fromEntries(names.map((name, at) => [name, columnOf(added, at)])) },
    };
  }
  const { source, target, labelledTarget } = data;
  const all = {
    ...data,
    source: marked(source),
    target: target && marked(target),
    labelledTarget: labelledTarget && marked(labelledTarget),
  };
  return [all, { share: isCorrected ? 0 : fit.members[0]!.weight, columns: names }];
}

/** A small network learns from a fitted model's predictions, and from any labels (Hinton et al., 2015). */
export const distillation: Method = {
  continues: true,
  needsStart: true,
  async train({ learn, constrain, start }, data, run) {
    const [rows, blend] = withPartners(start!.fit, data);
    const terms = [distill(await restoreNetwork(start!.fit), { hints: HINTS, blend })];
    return learn(balanced(rows), run, { network: constrain(mlp(STUDENT), STUDENT, data.source.y), terms });
  },
};
