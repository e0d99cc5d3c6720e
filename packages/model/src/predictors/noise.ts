import type { Architecture } from "./description.js";
import { softplus } from "./networks/activations.js";
import { damaged } from "./stored/fields.js";
import { type Folder, valuesOf } from "./stored/members.js";

/** Training adds this to all learned noise, in standard deviations of the label. */
export const NOISE_FLOOR = 1e-3;

/** Fills a range of the `[draws, rows, width]` standard deviations, given the `[draws, rows, outputs]` outputs. */
export type Noise = (noise: Float32Array, start: number, end: number, output: Float32Array) => void;

/** One member's noise, or nothing for classes. */
export function readNoise({ description: { likelihood }, width }: Architecture, fixed: Folder): Noise | undefined {
  if (likelihood.kind !== "gaussian") return undefined;
  const factor = fixed.has("noiseScale") ? valuesOf(fixed, "noiseScale", [])[0]! : 1;
  if (factor < 0) damaged("its noise is negative");
  const { noise: kind, scale } = likelihood;
  if (kind === "by-row")
    return (noise, start, end, output) => {
      // A row of outputs holds the means, and then the noise before its softplus.
      for (let at = start; at < end; at++)
        noise[at] = factor * (softplus(output[2 * at - (at % width) + width]!) + NOISE_FLOOR);
    };
  const sds =
    kind === "constant"
      ? valuesOf(fixed, "logNoise", [width]).map((log) => factor * (Math.exp(log) + NOISE_FLOOR))
      : Float32Array.from(scale, (unit) => (factor * kind) / unit);
  if (!sds.every(Number.isFinite)) damaged("its noise overflows");
  return (noise, start, end) => {
    if (width === 1) noise.fill(sds[0]!, start, end);
    else for (let at = start; at < end; at++) noise[at] = sds[at % width]!;
  };
}
