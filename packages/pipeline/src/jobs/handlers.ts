import { type BackendName, useBackend } from "@shiftwise/backend";
import type { Safetensors } from "@shiftwise/core";
import type { Handlers } from "@shiftwise/runner";
import { findShift } from "../diagnosis/findings.js";
import { estimateShares } from "../diagnosis/shares.js";
import type { BoundRule } from "../rules/bind.js";
import type { RuledRows } from "../rules/columns.js";
import { measureRule } from "../rules/report.js";
import { unpackModel } from "./models.js";
import { fitJob, trialJob } from "./training.js";

interface Measuring {
  readonly backend: BackendName;
  readonly model: Safetensors;
  readonly rules: readonly BoundRule[];
  readonly tables: readonly RuledRows[];
}

/** Every kind of job that a fit is made of. */
export const HANDLERS = {
  shift: (input: Parameters<typeof findShift>) => findShift(...input),
  shares: estimateShares,
  trial: trialJob,
  fit: fitJob,
  /** For each rule, how well it holds on each table. */
  async measure({ backend, model: packed, rules, tables }: Measuring) {
    await useBackend(backend);
    const model = await unpackModel(packed);
    const measured = rules.map((): Awaited<ReturnType<typeof measureRule>>[] => []);
    for (const [at, rule] of rules.entries())
      for (const rows of tables) measured[at]!.push(await measureRule(model, rule, rows));
    return measured;
  },
} as const satisfies Handlers;

export type Kind = keyof typeof HANDLERS;
export type InputOf<Which extends Kind> = Parameters<(typeof HANDLERS)[Which]>[0];
export type ResultOf<Which extends Kind> = Awaited<ReturnType<(typeof HANDLERS)[Which]>>;
