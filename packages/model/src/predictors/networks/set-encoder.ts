import { InputError, type Matrix, type Spec } from "@shiftwise/core";
import { createRun, slicesOf } from "../dense/run.js";
import { type Dense, dense } from "../dense/steps.js";
import { damaged, numbersIn } from "../stored/fields.js";
import { layerParameters, readWidths, stackParameters } from "./layers.js";
import type { DomainVector, Parameter, Values } from "./network.js";

// These are the constants of the set encoder in `@shiftwise/transfer`.
const RHO_WIDTH = 32;
const SCALE_OFFSET = -3;
const SCALE_FLOOR = 1e-4;

/** q(z | rows) = ρ(mean of η(row)), as in Deep Sets. */
export interface SetEncoder {
  readonly parameters: readonly Parameter[];
  readonly infer: (fixed: Values, x: Matrix) => DomainVector;
}

export function setEncoder(spec: Spec, inputs: number, dimensions: number): SetEncoder {
  const widths = readWidths("encoder", spec.encoder);
  const width = widths.at(-1) ?? damaged("its set encoder has no layer");
  const visible =
    spec.encoderInputs === undefined ? undefined : numbersIn("index", "encoderInputs", spec.encoderInputs);
  if (visible?.some((column) => column >= inputs)) damaged("its set encoder reads a column that does not exist");

  /** Weights are stored at unit scale. `heard` lists the inputs that count. */
  function layer(fixed: Values, suffix: number | string, relu: boolean, heard?: ReadonlySet<number>): Dense {
    const bias = fixed(`set/bias${suffix}`).map((value) => value / 2);
    const kernel = fixed(`set/kernel${suffix}`);
    const gain = Math.sqrt((2 * bias.length) / kernel.length);
    const scaled = kernel.map((weight, at) => (heard?.has(Math.floor(at / bias.length)) === false ? 0 : gain * weight));
    return dense(scaled, bias, relu);
  }

  /** `[1, width]`. Summed in float64, so that the order of the rows makes no difference. */
  function meanEmbedding(fixed: Values, x: Matrix): Matrix {
    const steps = widths.map((_, at) => layer(fixed, at, true, at === 0 && visible ? new Set(visible) : undefined));
    const embed = createRun([{ steps }]);
    const sums = new Float64Array(width);
    for (const slice of slicesOf(x)) {
      const units = embed(slice);
      for (let row = 0; row < units.length; row += width)
        for (let at = 0; at < width; at++) sums[at]! += units[row + at]!;
    }
    return { rows: 1, cols: width, data: sums.map((sum) => sum / x.rows) };
  }

  /** The encoder's z is read as a measurement of a domain from the sources' spread, whose noise falls with the rows. */
  function infer(fixed: Values, x: Matrix): DomainVector {
    const pooled = meanEmbedding(fixed, x);
    const hidden = layer(fixed, "Pooled", true);
    const heads = createRun(["Mean", "Scale"].map((head) => ({ steps: [hidden, layer(fixed, head, false)] })))(pooled);
    if (![...pooled.data, ...heads].every(Number.isFinite))
      throw new InputError("NOT_FINITE", "The domain vector overflows. Check rows for a huge value or a wrong unit.");
    const [centre, spread, rowNoise] = [fixed("sources/centre"), fixed("sources/spread"), fixed("sources/rowNoise")];
    const trust = (at: number): number => spread[at]! / (spread[at]! + rowNoise[at]! / x.rows);
    const ownScale = (at: number): number =>
      1 / (1 + Math.exp(-heads[dimensions + at]! / 2 - SCALE_OFFSET)) + SCALE_FLOOR;
    return {
      mean: centre.map((middle, at) => middle + trust(at) * (heads[at]! - middle)),
      scale: spread.map((among, at) => Math.sqrt(trust(at) * ownScale(at) ** 2 + (1 - trust(at)) * among)),
    };
  }

  return {
    parameters: [
      ...["centre", "spread", "rowNoise"].map((name) => ({ name: `sources/${name}`, shape: [1, dimensions] })),
      ...stackParameters([inputs, ...widths], "set/"),
      ...layerParameters("Pooled", width, RHO_WIDTH, "set/"),
      ...layerParameters("Mean", RHO_WIDTH, dimensions, "set/"),
      ...layerParameters("Scale", RHO_WIDTH, dimensions, "set/"),
    ],
    infer,
  };
}
