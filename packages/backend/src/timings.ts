import { InputError } from "@shiftwise/core";
import { BACKEND_NAMES, type BackendName } from "./backend-names.js";

export interface Device {
  readonly name: string;
  /** A software GPU is a driver that runs shaders on the processor. */
  readonly kind: "cpu" | "gpu" | "software-gpu";
}

/** One training step's time. Its `work` is the network's weights times the batch's rows. */
export interface StepTiming {
  readonly work: number;
  readonly ms: number;
}

/** A backend's measured speed on one device. */
export interface BackendTiming {
  readonly backend: BackendName;
  readonly device: Device;
  readonly small: StepTiming;
  readonly large: StepTiming;
}

function isTiming(entry: unknown): entry is BackendTiming {
  const { backend, device, small, large } = (entry ?? {}) as Partial<BackendTiming>;
  return (
    BACKEND_NAMES.includes(backend!) &&
    typeof device?.name === "string" &&
    ["cpu", "gpu", "software-gpu"].includes(device.kind) &&
    [small?.work, small?.ms, large?.work, large?.ms].every((value) => Number.isFinite(value) && value! > 0) &&
    large!.work > small!.work
  );
}

export function checkTimings(timings: unknown, source: string): readonly BackendTiming[] {
  if (Array.isArray(timings) && timings.every(isTiming) && timings.some(({ backend }) => backend === "wasm"))
    return timings;
  throw new InputError(
    "BAD_TIMINGS",
    `${source} does not hold timings of backends, with "wasm" among them. ` +
      "Make them with `shiftwise-bench run backends --json`, or with timeBackends.",
  );
}

/** A fixed cost for each step and a cost for each unit of work, through the two measured points. */
function expectedMs({ small, large }: BackendTiming, work: number): number {
  const slope = Math.max(0, large.ms - small.ms) / (large.work - small.work);
  return small.ms + slope * Math.max(0, work - small.work);
}

/** The backends that should beat `wasm` at this much work, the fastest first. A software GPU is never among them. */
export function fasterThanWasm(timings: readonly BackendTiming[], work: number): BackendTiming[] {
  const toBeat = expectedMs(
    timings.find(({ backend }) => backend === "wasm")!,
    work,
  );
  return timings
    .filter((timing) => timing.device.kind !== "software-gpu" && expectedMs(timing, work) < toBeat)
    .sort((a, b) => expectedMs(a, work) - expectedMs(b, work));
}
