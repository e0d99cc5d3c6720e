import { mlp, type Model, type Network, type Term, type TrainingData } from "@shiftwise/nn";
import {
  aada,
  adapters,
  addAdapter,
  balanceLabelled,
  coral,
  dann,
  distill,
  fineTune,
  mmd,
  mme,
  tat,
  tlda,
  wdgrl,
} from "@shiftwise/transfer/adapt";
import { condition, latentDomain } from "@shiftwise/transfer/latent-domain";
import { joinRows, type TableData } from "../inputs/rows.js";
import { ignoredBy } from "../rules/bind.js";
import { upTo } from "../statistics.js";
import { withoutBlend } from "../training/blend.js";
import { briefly, type Run } from "../training/recipe.js";
import { settingsFor } from "../training/select.js";
import { trainAcrossColumns, trainAugmented } from "./augment.js";
import { atLevelOf } from "./level.js";
import { checkContinuous, trainOnRecombined } from "./mechanism.js";
import type { Kit, Method } from "./method.js";
import { checkMovable, checkTarget } from "./transport.js";

/** Without the linear path, which would carry the inputs past the features that a term acts on. */
const networkOf = ({ settings }: Run): Network => mlp(settings.hidden);
const balanced = (data: TrainingData): TrainingData => (data.labelledTarget ? balanceLabelled(data) : data);
const plain: Method["train"] = ({ learn }, data, run) => learn({ ...data, labelledTarget: undefined }, run);
/** The methods that differ from `source-only` only in their rows' weights or values. */
const reshaping: Method = { needs: ["target"], train: ({ learn }, data, run) => learn(data, run) };

/** With fewer rows than this on a side, the two samples differ by chance, and to align them fully would erase the label. */
const ALIGNED_ROWS = 200;

function weighed(term: Term, { source, target }: TableData): Term {
  const share = Math.min(1, source.x.rows / ALIGNED_ROWS, target!.x.rows / ALIGNED_ROWS);
  return { ...term, weight: share * (term.weight ?? 1) };
}

/**
 * The weight of Ganin et al. (2016). Where the tables half overlap, a heavier adversary outruns its discriminator over a
 * table's long training, and can end by giving the target the wrong labels.
 */
const ADVERSARY = { weight: 1 };

const aligning = (term: () => Term): Method => ({
  needs: ["target"],
  aligns: true,
  train: ({ learn }, data, run) => learn(data, run, { network: networkOf(run), terms: [weighed(term(), data)] }),
});

/**
 * The labelled target as the only labelled rows. The rules still bind on all the others. It is one domain: ids of its own
 * would pick among a fitted model's adapters.
 */
function onTargetLabels({ source, target, labelledTarget, features }: TableData): TrainingData {
  return { source: { ...labelledTarget!, domains: undefined }, target: joinRows(source, target), features };
}

const startFrom = async (parent: Kit["parent"], { labelledTarget }: TableData): Promise<Model> =>
  atLevelOf(withoutBlend(await parent()), labelledTarget!);

const STUDENT = [16];
/** More source domains than this share one adapter. */
const MOST_ADAPTERS = 8;

export type MethodName =
  | "source-only"
  | "importance"
  | "label-shift"
  | "offset"
  | "dann"
  | "wdgrl"
  | "tat"
  | "tlda"
  | "coral"
  | "mmd"
  | "pooled"
  | "target-only"
  | "fine-tune"
  | "adapters"
  | "mme"
  | "distill"
  | "aada"
  | "latent-domain"
  | "transport"
  | "jcpot"
  | "augment"
  | "hfa"
  | "mechanism";

export const METHODS: Readonly<Record<MethodName, Method>> = {
  "source-only": { train: plain },
  importance: reshaping,
  "label-shift": { ...reshaping, classesOnly: true },
  offset: reshaping,
  dann: aligning(() => dann(ADVERSARY)),
  wdgrl: aligning(wdgrl),
  tat: aligning(tat),
  tlda: aligning(tlda),
  coral: aligning(coral),
  mmd: aligning(mmd),
  pooled: { needs: ["labelledTarget"], train: ({ learn }, data, run) => learn(balanced(data), run) },
  "target-only": {
    needs: ["labelledTarget"],
    leavesSource: true,
    // The prior that suited the source's many rows would flatten a fit to a few.
    train: ({ learn }, data, run) =>
      learn(onTargetLabels(data), { ...briefly(run), settings: settingsFor(data.labelledTarget!.x.rows).at(-1)! }),
  },
  "fine-tune": {
    needs: ["labelledTarget"],
    continues: true,
    needsParent: true,
    leavesSource: true,
    train: async ({ learn, parent }, data, run) =>
      learn(onTargetLabels(data), briefly(run), fineTune(await startFrom(parent, data))),
  },
  adapters: {
    needs: ["labelledTarget"],
    continues: true,
    leavesSource: true,
    async train({ learn, parent, hasParent }, data, run) {
      if (hasParent) return learn(onTargetLabels(data), briefly(run), addAdapter(await startFrom(parent, data)));
      const domains = data.source.domains?.every((id) => id < MOST_ADAPTERS) ? data.source.domains : undefined;
      const joint = adapters(balanced({ ...data, source: { ...data.source, domains } }), networkOf(run));
      return learn(joint.data, run, { network: joint.network });
    },
  },
  mme: {
    needs: ["target", "labelledTarget"],
    classesOnly: true,
    train: ({ learn }, data, run) => learn(balanced(data), run, mme(networkOf(run))),
  },
  distill: {
    continues: true,
    needsParent: true,
    async train({ learn, parent }, data, run) {
      const teacher = await parent();
      return learn(balanced(data), run, { network: mlp(STUDENT), terms: [distill(teacher, { hints: 0.1 })] });
    },
  },
  aada: {
    needs: ["target"],
    aligns: true,
    train: ({ learn }, data, run) =>
      learn(balanced(data), run, { network: networkOf(run), terms: [weighed(aada(ADVERSARY), data)] }),
  },
  "latent-domain": {
    needs: ["domain"],
    async train({ learn, rules }, data, run) {
      const { source, features, target, labelledTarget } = data;
      const ignored = ignoredBy(rules);
      const encoderInputs = upTo(features.length).filter((at) => !ignored.has(features[at]!.column));
      const ids = new Map([...new Set(source.domains)].map((domain, id) => [domain, id]));
      const rows = {
        ...data,
        source: { ...source, domains: source.domains!.map((domain) => ids.get(domain)!) },
        labelledTarget: labelledTarget && { ...labelledTarget, domains: labelledTarget.y.map(() => ids.size) },
      };
      const model = await learn(rows, run, latentDomain({ hidden: run.settings.hidden, encoderInputs }));
      return condition(model, (target ?? labelledTarget)?.x);
    },
  },
  transport: { ...reshaping, aligns: true, check: checkMovable },
  jcpot: { ...reshaping, needs: ["target", "domain"], classesOnly: true, check: checkTarget },
  augment: { needs: ["labelledTarget"], leavesSource: true, train: trainAugmented },
  hfa: { needs: ["labelledTarget"], leavesSource: true, train: trainAcrossColumns },
  mechanism: {
    needs: ["domain", "labelledTarget"],
    amountsOnly: true,
    leavesSource: true,
    check: checkContinuous,
    train: trainOnRecombined,
  },
};
