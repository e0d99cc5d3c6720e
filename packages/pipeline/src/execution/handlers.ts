import { type BackendName, useBackend } from "@shiftwise/backend";
import type { Handlers } from "@shiftwise/runner";
import { findShift } from "../diagnosis/findings.js";
import { estimateShares } from "../diagnosis/shares.js";
import { fitJob, trialJob } from "./training-jobs.js";

/** Every kind of job that a fit is made of. */
export const HANDLERS = {
  ready: ({ backend }: { readonly backend: BackendName }) => useBackend(backend),
  shift: (input: Parameters<typeof findShift>) => findShift(...input),
  shares: estimateShares,
  trial: trialJob,
  fit: fitJob,
} as const satisfies Handlers;

export type Kind = keyof typeof HANDLERS;
export type InputOf<Which extends Kind> = Parameters<(typeof HANDLERS)[Which]>[0];
export type ResultOf<Which extends Kind> = Awaited<ReturnType<(typeof HANDLERS)[Which]>>;
