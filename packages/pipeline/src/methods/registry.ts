import { coral, dann, mmd, tat, tlda, wdgrl } from "@shiftwise/transfer/adapt";
import { withAdapters } from "./adapters.js";
import { activeAdversary, ADVERSARY, aligning } from "./aligning.js";
import { augmentation } from "./augment.js";
import { pooling, sourceOnly, targetOnly } from "./baselines.js";
import { distillation } from "./distill.js";
import { fineTuning } from "./fine-tune.js";
import { acrossColumns } from "./hfa.js";
import { importanceWeighting } from "./importance.js";
import { jointShareTransport } from "./jcpot.js";
import { labelShift } from "./label-shift.js";
import { latentDomains } from "./latent-domain.js";
import { mechanismTransfer } from "./mechanism.js";
import type { Method } from "./method.js";
import { minimaxEntropy } from "./mme.js";
import { offsetRemoval } from "./offset.js";
import { optimalTransport } from "./transport.js";
import { updating } from "./update.js";

export const METHODS = {
  "source-only": sourceOnly,
  importance: importanceWeighting,
  "label-shift": labelShift,
  offset: offsetRemoval,
  dann: aligning(() => dann(ADVERSARY)),
  wdgrl: aligning(wdgrl),
  tat: { ...aligning(tat), needsPlainHead: true },
  tlda: aligning(tlda),
  coral: aligning(coral),
  mmd: aligning(mmd),
  update: updating,
  pooled: pooling,
  "target-only": targetOnly,
  "fine-tune": fineTuning,
  adapters: withAdapters,
  mme: minimaxEntropy,
  distill: distillation,
  aada: activeAdversary,
  "latent-domain": latentDomains,
  transport: optimalTransport,
  jcpot: jointShareTransport,
  augment: augmentation,
  hfa: acrossColumns,
  mechanism: mechanismTransfer,
} satisfies Record<string, Method>;

export type MethodName = keyof typeof METHODS;

export const methodNamed = (name: string): Method => METHODS[name as MethodName];
