import { InputError, type Spec } from "@shiftwise/core";
import { type DomainLoss, obey, type ObeyOptions, type Term } from "@shiftwise/nn";
import type { Column } from "./features.js";
import { ignore, type Ignored, type IgnoreOptions } from "./ignore.js";
import { decreasing, increasing, type MonotoneOptions } from "./monotone.js";
import { parity, type ParityOptions } from "./parity.js";
import { bounds, type Region, when } from "./range.js";

export function lossFromSpec(spec: Spec): DomainLoss {
  if (spec.kind === "increasing") return increasing(spec.column as Column, spec as MonotoneOptions);
  if (spec.kind === "decreasing") return decreasing(spec.column as Column, spec as MonotoneOptions);
  if (spec.kind === "ignore") return ignore(spec.inputs as Ignored, spec as IgnoreOptions);
  const { kind, region, ...settings } = spec;
  if (kind === "parity") return parity(spec.column as string, settings as unknown as ParityOptions);
  if (kind === "bounds") return bounds(settings);
  if (kind === "when") return when(region as Region, settings);
  throw new InputError("BAD_SPEC", `${JSON.stringify(spec)} describes no built-in domain loss.`);
}

export function termFromSpec(spec: Spec): Term {
  if (spec.kind === "obey") return obey(lossFromSpec(spec.loss as Spec), spec as ObeyOptions);
  throw new InputError("BAD_SPEC", `${JSON.stringify(spec)} describes no knowledge term.`);
}
