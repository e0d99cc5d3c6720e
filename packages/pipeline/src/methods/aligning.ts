// Methods that add a term which makes the two domains' hidden features alike.
import type { Warning } from "@shiftwise/core";
import { mlp, type Network, type Term, type TrainingData } from "@shiftwise/nn";
import { aada } from "@shiftwise/transfer/adapt";
import type { TableData } from "../data/rows.js";
import type { Shift } from "../diagnosis/shift.js";
import type { Run } from "../learners/learner.js";
import { balanced } from "./baselines.js";
import type { Method } from "./method.js";

/** With fewer rows than this on a side, the two samples differ by chance, and to align them fully would erase the label. */
const ALIGNED_ROWS = 200;

/**
 * The weight of Ganin et al. (2016). Where the tables half overlap, a heavier adversary outruns its discriminator over a
 * table's long training, and can end by giving the target the wrong labels.
 */
export const ADVERSARY = { weight: 1 };

/** Without the linear path, which would carry the inputs past the features that a term acts on. */
export const plainNetwork = ({ settings }: Run): Network => mlp(settings.hidden);

function weighed(term: Term, { source, target }: TableData): Term {
  const share = Math.min(1, source.x.rows / ALIGNED_ROWS, target!.x.rows / ALIGNED_ROWS);
  return { ...term, weight: share * (term.weight ?? 1) };
}

export const aligning = (term: () => Term, rowsOf = (data: TrainingData): TrainingData => data): Method => ({
  needs: ["target"],
  aligns: true,
  train({ learn, constrain }, data, run) {
    const network = constrain(plainNetwork(run), run.settings.hidden, data.source.y);
    return learn(rowsOf(data), run, { network, terms: [weighed(term(), data)] });
  },
});

/** Its discriminator stays in the model, and tells `suggest` which rows to label (Su et al., 2020). */
export const activeAdversary = aligning(() => aada(ADVERSARY), balanced);

/** Zhao et al. (2019): features that match across domains whose class shares differ must cost accuracy. */
export function alignmentWarnings(name: string, shift?: Shift): Warning[] {
  const classShift = shift?.diagnosis.classShift;
  if (!classShift?.changed || (shift!.offsets.explains && !classShift.explains)) return [];
  const most = classShift.shares.reduce((top, next) =>
    next.ifLabelShift - next.source > top.ifLabelShift - top.source ? next : top,
  );
  const message =
    `The class shares seem to have changed ("${most.class}" from ${Math.round(100 * most.source)}% to about ` +
    `${Math.round(100 * most.ifLabelShift)}%). Under such label shift, "${name}" is likely to do harm, since it makes the two ` +
    "tables' features alike. Try --method label-shift, or auto.";
  return [{ code: "NEGATIVE_TRANSFER", message }];
}
