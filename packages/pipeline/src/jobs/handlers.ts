import { type BackendName, useBackend } from "@shiftwise/backend";
import type { Safetensors } from "@shiftwise/core";
import type { Handlers } from "@shiftwise/runner";
import { estimateShares } from "../diagnosis/class-shift.js";
import { findShift } from "../diagnosis/findings.js";
import type { BoundRule } from "../rules/bind.js";
import type { RuledRows } from "../rules/columns.js";
import { measureRule } from "../rules/report.js";
import { unpackModel } from "./models.js";
import { fitJob, trialJob } from "./training.js";

interface Measuring {
  readonly backend: BackendName;
  readonly model: Safetensors;
  readonly rule: BoundRule;
  readonly rows: RuledRows;
}

/** Every kind of job that a fit is made of. */
export const HANDLERS = {
  shift: (input: Parameters<typeof findShift>) => findShift(...input),
  shares: estimateShares,
  trial: trialJob,
  fit: fitJob,
  async measure({ backend, model, rule, rows }: Measuring) {
    await useBackend(backend);
    return measureRule(await unpackModel(model), rule, rows);
  },
} as const satisfies Handlers;

export type Kind = keyof typeof HANDLERS;
export type InputOf<Which extends Kind> = Parameters<(typeof HANDLERS)[Which]>[0];
export type ResultOf<Which extends Kind> = Awaited<ReturnType<(typeof HANDLERS)[Which]>>;
