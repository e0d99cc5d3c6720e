// A line without TensorFlow.js: Newton's method on the trees' loss, by coordinate descent (Friedman et al., 2010).
import type { Matrix } from "@shiftwise/core";
import { upTo } from "@shiftwise/core/statistics";
import { type Curve, plainDirection } from "@shiftwise/model/parts";
import type { TreeLabels } from "./tree-labels.js";

/** Each round takes the loss as a parabola, and sweeps over the inputs. It ends once no row's score moves by `settled`. */
const SEARCH = { rounds: 12, sweeps: 4, settled: 0.005 };

/** A weighted sum of features that has one slope. It lists the rows where it is not 0. */
interface Input extends Pick<Curve, "features" | "weights"> {
  readonly rows: Int32Array;
  readonly values: Float64Array;
  /** For each output: the least and the most slope. */
  readonly limits: readonly (readonly [number, number])[];
}

const LIMITS = { free: [-Infinity, Infinity], 1: [0, Infinity], [-1]: [-Infinity, 0], 0: [0, 0] } as const;

function inputOf(
  x: Matrix,
  { features, weights }: Pick<Curve, "features" | "weights">,
  limits: Input["limits"],
): Input {
  const [rows, values] = [new Int32Array(x.rows), new Float64Array(x.rows)];
  let count = 0;
  for (let row = 0; row < x.rows; row++) {
    let value = features.length === 0 ? 1 : 0;
    for (let at = 0; at < features.length; at++) value += weights[at]! * x.data[row * x.cols + features[at]!]!;
    rows[count] = row;
    values[count] = value;
    if (value !== 0) count++;
  }
  return { features, weights, limits, rows: rows.slice(0, count), values: values.slice(0, count) };
}

/** The intercept comes first. As in the trees, an output that has no curve along a ruled column does not follow it. */
function inputsOf(x: Matrix, curves: readonly Curve[], outputs: readonly number[]): Input[] {
  const free = outputs.map(() => LIMITS.free);
  const own = upTo(x.cols).flatMap((feature) => {
    const ruled = curves.filter(({ features }) => features.includes(feature));
    if (ruled.length === 0) return [inputOf(x, { features: [feature], weights: [1] }, free)];
    if (ruled[0]!.features[0] !== feature) return [];
    const limits = outputs.map((output) => {
      const curve = ruled.find((each) => each.output === output);
      return LIMITS[(curve ? plainDirection(curve) : 0) as -1 | 0 | 1];
    });
    return [inputOf(x, ruled[0]!, limits)];
  });
  return [inputOf(x, { features: [], weights: [] }, free), ...own];
}

/** Σ over the input's rows of `byRow` × its value, or × its square. */
function sumOver({ rows, values }: Input, byRow: Float64Array, isSquared: boolean): number {
  let sum = 0;
  for (let at = 0; at < rows.length; at++) sum += byRow[rows[at]!]! * values[at]! * (isSquared ? values[at]! : 1);
  return sum;
}

/** One output's parabola: each row's slope and curvature. */
type Parabola = Readonly<Record<"slopes" | "curvatures", Float64Array>>;

/** Adds `step` × the input's value to each of its rows, times any `factors`. */
function addTo(byRow: Float64Array, { rows, values }: Input, step: number, factors?: Float64Array): void {
  if (step === 0) return;
  for (let at = 0; at < rows.length; at++)
    byRow[rows[at]!]! += step * values[at]! * (factors ? factors[rows[at]!]! : 1);
}

/** The slopes, within their limits, toward the lowest point of the parabola and the ridge. */
function descend(
  inputs: readonly Input[],
  output: number,
  from: Float64Array,
  at: Parabola,
  ridge: number,
): Float64Array {
  const found = from.slice();
  const stiffness = inputs.map((input) => sumOver(input, at.curvatures, true));
  for (let sweep = 0; sweep < SEARCH.sweeps; sweep++)
    inputs.forEach((input, place) => {
      const [own, [least, most]] = [place === 0 ? 0 : ridge, input.limits[output]!];
      const pull = sumOver(input, at.slopes, false) + own * found[place]!;
      const next = Math.max(least, Math.min(most, found[place]! - (pull / (stiffness[place]! + own) || 0)));
      addTo(at.slopes, input, next - found[place]!, at.curvatures);
      found[place] = next;
    });
  return found;
}

export interface LineOptions {
  /** Each may only rise or only fall. */
  readonly curves: readonly Curve[];
  /** Their number, or 0 for an amount. */
  readonly classes: number;
  /** Of the normal prior on each slope. */
  readonly precision: number;
}

/** `[features, width]` and `[width]`. */
export type Line = Readonly<Record<"kernel" | "bias", Float32Array>>;

/** The likeliest line. Of two classes, the first keeps a score of 0. */
export function fitLine(
  x: Matrix,
  { y, weights: given, loss }: TreeLabels,
  { curves, classes, precision }: LineOptions,
): Line {
  const [rows, width, count] = [x.rows, classes || 1, loss.outputs];
  const outputs = upTo(width).slice(-count);
  const inputs = inputsOf(x, curves, outputs);
  const total = given?.reduce((sum, weight) => sum + weight, 0) ?? rows;
  const weights = y.map((_, row) => ((given?.[row] ?? 1) * rows) / total);
  const start = loss.start(y, weights);
  const lines = start.map((score) => new Float64Array(inputs.length).fill(score, 0, 1));
  const scores = new Float64Array(rows * count).map((_, at) => start[at % count]!);
  const [slopes, curvatures] = [new Float32Array(rows * count), new Float32Array(rows * count)];
  // Many classes step at once, and so could overshoot by up to twice.
  const damping = count > 1 ? 2 : 1;

  function step(line: Float64Array, output: number): number {
    const at = { slopes: new Float64Array(rows), curvatures: new Float64Array(rows) };
    let pearson = 0;
    for (let row = 0, from = output * rows; row < rows; row++, from++) {
      at.slopes[row] = weights[row]! * slopes[from]!;
      at.curvatures[row] = damping * weights[row]! * curvatures[from]!;
      pearson += (at.slopes[row]! * slopes[from]!) / curvatures[from]! || 0;
    }
    // An amount's loss leaves out the size of its noise, against which the prior is weighed.
    const found = descend(inputs, output, line, at, precision * (classes > 0 ? 1 : pearson / rows));
    const moves = new Float64Array(rows);
    inputs.forEach((input, place) => addTo(moves, input, found[place]! - line[place]!));
    let furthest = 0;
    for (let row = 0; row < rows; row++) furthest = Math.max(furthest, Math.abs(moves[row]!));
    const share = Math.min(1, (loss.mostStep ?? Infinity) / furthest);
    found.forEach((slope, place) => (line[place] = (1 - share) * line[place]! + share * slope));
    for (let row = 0; row < rows; row++) scores[row * count + output]! += share * moves[row]!;
    return furthest;
  }
  for (let round = 0; round < SEARCH.rounds; round++) {
    loss.derive(scores, y, slopes, curvatures);
    if (Math.max(...lines.map(step)) < SEARCH.settled) break;
  }

  const [kernel, bias] = [new Float32Array(x.cols * width), new Float32Array(width)];
  outputs.forEach((output, own) => {
    bias[output] = lines[own]![0]!;
    inputs.forEach((input, place) =>
      input.features.forEach(
        (feature, at) => (kernel[feature * width + output] = input.weights[at]! * lines[own]![place]!),
      ),
    );
  });
  return { kernel, bias };
}
