// The training side of the constrained network. `@shiftwise/model` runs it, and says why it keeps its rules.
import { type Tensor, type Tensors, tf } from "@shiftwise/backend";
import type { Spec } from "@shiftwise/core";
import { upTo } from "@shiftwise/core/statistics";
import { type Curve, CURVE, isScalable, plainDirection } from "@shiftwise/model/parts";
import { createModel, type Model, type Network, type Parameter, randomKernels } from "@shiftwise/nn";

export interface Constraints {
  readonly curves: readonly Curve[];
  /** Of every curve. */
  readonly pieces: number;
  /** The saturating units that monotone columns share. */
  readonly units: number;
  /** How many of the inner network's last hidden units set the gains and shift the units. */
  readonly context: number;
}

export type Constrained = Network & { readonly inner: Network };

/** The prior's standard deviation for each raw parameter. */
const SCALES = { level: 1.5, bends: 1, context: 0.5, unitWeights: 1, unitBias: 1, unitOutput: 1.5 };
const UNITS = 8;

/** The constraints for a network with these hidden layers. Without any it is a line, whose curves are one piece. */
export function constraintsFor(curves: readonly Curve[], hidden: readonly number[]): Constraints {
  if (hidden.length === 0)
    return {
      curves: curves.map(({ curvature, ...curve }) => ({ ...curve, knots: [] })),
      pieces: 1,
      units: 0,
      context: 0,
    };
  const shareOutput = new Set(curves.map(({ output }) => output)).size === 1;
  const units = shareOutput && curves.some(plainDirection) ? UNITS : 0;
  return { curves, pieces: curves[0]!.knots.length + 1, units, context: hidden.at(-1)! };
}

const matrixOf = (rows: number, cols: number, cell: (row: number, col: number) => number): Tensor =>
  tf.tensor2d(
    new Float32Array(rows * cols).map((_, at) => cell(Math.floor(at / cols), at % cols)),
    [rows, cols],
  );

/** `[curves, pieces]`, as `slopesOf` in `@shiftwise/model` gives them. */
function slopesOf({ curves, pieces }: Constraints, params: Tensors): Tensor {
  const each = (value: (curve: Curve) => number | boolean): Tensor =>
    matrixOf(curves.length, 1, (at) => Number(value(curves[at]!)));
  const bends = params["shape/bends"]!.reshape([curves.length, pieces]);
  const centredSums = matrixOf(pieces, pieces, (from, to) => (from <= to ? 0.5 : -0.5));
  const changes = curves.some(({ curvature }) => curvature)
    ? bends.mul(each(({ curvature }) => !curvature)).add(
        bends
          .add(CURVE.bend)
          .softplus()
          .matMul(centredSums)
          .mul(each(({ curvature = 0 }) => curvature)),
      )
    : bends;
  const raw = changes.add(params["shape/level"]!.expandDims(1));
  const has = ({ min, max }: Curve, ends: "neither" | "one" | "both"): boolean =>
    ["neither", "one", "both"][Number(min !== undefined) + Number(max !== undefined)] === ends;
  const side = each((curve) => (has(curve, "one") ? (curve.min === undefined ? -1 : 1) : 0));
  const parts = {
    neither: (): Tensor => raw.mul(each((curve) => has(curve, "neither"))),
    one: (): Tensor => raw.mul(side).add(CURVE.slope).softplus().mul(side),
    both: (): Tensor => raw.sigmoid().mul(each((curve) => (has(curve, "both") ? curve.max! - curve.min! : 0))),
  };
  const used = (["neither", "one", "both"] as const).filter((ends) => curves.some((curve) => has(curve, ends)));
  return used.reduce(
    (sum, ends) => sum.add(parts[ends]()),
    each(({ min, max }) => min ?? max ?? 0),
  );
}

/** `[n, curves]`, from the ruled columns' `values`. Each curve is 0 at 0. */
function curvesAt(constraints: Constraints, params: Tensors, values: Tensor): Tensor {
  const { curves, pieces } = constraints;
  const edges = (shift: number): number[] =>
    curves.flatMap(({ knots }) => [-1e30, ...knots, 1e30].slice(shift, shift + pieces));
  const [lows, highs] = [edges(0), edges(1)];
  const atZero = lows.map((low, at) => Math.min(highs[at]!, Math.max(low, 0)));
  const spread = matrixOf(curves.length, lows.length, (curve, piece) => Number(Math.floor(piece / pieces) === curve));
  const ramps = values.matMul(spread).maximum(tf.tensor1d(lows)).minimum(tf.tensor1d(highs)).sub(tf.tensor1d(atZero));
  return ramps.matMul(spread.transpose().mul(slopesOf(constraints, params).reshape([-1, 1])));
}

export function constrainedNetwork(inner: Network, constraints: Constraints): Constrained {
  const { curves, pieces, units, context } = constraints;
  const count = curves.length;
  const muted = new Set(curves.flatMap(({ features }) => features));
  const shapes = {
    level: [count],
    bends: [count * pieces],
    ...(context > 0 && { context: [context, count + units] }),
    ...(units > 0 && { unitWeights: [count * units], unitBias: [units], unitOutput: [units] }),
  };
  const own: Parameter[] = Object.entries(shapes).map(([name, shape]) => ({
    name: `shape/${name}`,
    shape,
    scale: SCALES[name as keyof typeof SCALES] / Math.sqrt(shape.length > 1 ? context : 1),
  }));

  const apply: Network["apply"] = (params, x, options) => {
    const inputs = x.shape[1]!;
    const free = inner.apply(params, x.mul(tf.tensor1d(upTo(inputs).map((at) => Number(!muted.has(at))))), options);
    const outputs = free.output.shape[1]!;
    const values = x.matMul(
      matrixOf(inputs, count, (feature, at) => curves[at]!.weights[curves[at]!.features.indexOf(feature)] ?? 0),
    );
    const toOutputs = matrixOf(count, outputs, (at, output) => Number(curves[at]!.output === output));
    if (context === 0)
      return { ...free, output: free.output.add(curvesAt(constraints, params, values).matMul(toOutputs)) };

    const moves = free.features.slice([0, 0], [-1, context]).matMul(params["shape/context"]!);
    const scalable = tf.tensor1d(curves.map((curve) => Number(isScalable(curve))));
    const gains = moves.slice([0, 0], [-1, count]).add(CURVE.gain).softplus().mul(scalable).add(tf.sub(1, scalable));
    const output = free.output.add(curvesAt(constraints, params, values).mul(gains).matMul(toOutputs));
    if (units === 0) return { ...free, output };

    const signs = matrixOf(count, 1, (at) => plainDirection(curves[at]!));
    const weights = params["shape/unitWeights"]!.reshape([count, units]).add(CURVE.unitWeight).softplus().mul(signs);
    const active = values
      .matMul(weights)
      .add(moves.slice([0, count], [-1, units]))
      .add(params["shape/unitBias"]!);
    const heights = params["shape/unitOutput"]!.add(CURVE.unitOutput)
      .softplus()
      .expandDims(1)
      .mul(toOutputs.slice([0, 0], [1, -1]));
    return { ...free, output: output.add(active.maximum(-1).minimum(1).matMul(heights)) };
  };

  return {
    inner,
    spec:
      inner.spec && (JSON.parse(JSON.stringify({ kind: "constrained", inner: inner.spec, ...constraints })) as Spec),
    // The inner network's come last, since `laplace` needs its last layer at the end.
    parameters: (sizes) => [...own, ...inner.parameters(sizes)],
    init: (parameters, key) => ({
      ...randomKernels(own, key),
      // The units start at different thresholds.
      ...(units > 0 && { "shape/unitBias": Float32Array.from(upTo(units), (at) => (3 * at) / (units - 1) - 1.5) }),
      ...inner.init(parameters.slice(own.length), key),
    }),
    apply,
    byDomain: inner.byDomain,
  };
}

export function constrainedFromSpec(spec: Spec, inner: (spec: Spec) => Network): Network | undefined {
  if (spec.kind !== "constrained") return undefined;
  const { curves, pieces, units, context } = spec as unknown as Constraints;
  return constrainedNetwork(inner(spec.inner as Spec), { curves, pieces, units, context });
}

/** The model with only the part of its network that the free columns feed, for code that must know its kind. */
export function freePartOf(model: Model): Model {
  const { inner = model.architecture.network } = model.architecture.network as Partial<Constrained>;
  return createModel({ ...model, architecture: { ...model.architecture, network: inner } });
}
