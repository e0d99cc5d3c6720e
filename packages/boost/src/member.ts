import { deriveKey, type Key, randomBits, randomStream } from "@shiftwise/core";
import type { BinnedCell } from "./cells.js";
import type { Cell, Nodes } from "./forest/forest.js";
import type { Candidate, Histograms } from "./grow/histograms.js";
import { poolViolators } from "./grow/monotone.js";
import type { Grower, Node } from "./grow/tree.js";
import type { CheckedRows, Settings } from "./options.js";

/** What all the members share. */
export interface Workspace {
  readonly rows: CheckedRows;
  readonly settings: Settings;
  readonly binned: readonly BinnedCell[];
  readonly cells: readonly Cell[];
  readonly histograms: Histograms;
  readonly grower: Grower;
  /** `[outputs, rows]`. */
  readonly slopes: Float32Array;
  readonly curvatures: Float32Array;
  /** For each output and column: 1, −1, 0 if it is free, or NaN if it may not be used. */
  readonly directions: readonly Float64Array[];
}

/** One sum of trees, while it grows. */
export interface Member {
  readonly place: number;
  /** 0 for the rows that it holds out. */
  readonly weights: Float64Array;
  readonly heldOut: Int32Array;
  readonly base: readonly number[];
  /** `[rows, outputs]`. */
  readonly scores: Float64Array;
}

/** What the sizes of a tree's slopes, and its curvatures, add up to as integers. No sum can then overflow. */
const INTEGER_SUM = 2 ** 30;

/** Puts the rows that the next trees learn from first in `order`, and returns their number. */
function sampleRows(
  { histograms: { order }, settings: { rowShare } }: Workspace,
  { weights }: Member,
  key: Key,
): number {
  const limit = rowShare * 2 ** 32;
  let [count, others] = [0, order.length - 1];
  for (let row = 0; row < order.length; row++) {
    const isDrawn = +(weights[row]! > 0) & +(randomBits(key, row) < limit);
    order[count] = order[others] = row;
    count += isDrawn;
    others -= 1 - isDrawn;
  }
  return count;
}

/** Writes one output's gradients as integers. Returns the root, and the size of a slope's and a curvature's unit. */
function quantise(
  space: Workspace,
  { weights }: Member,
  output: number,
  count: number,
): { root: Node; units: [number, number] } {
  const { order, gradients } = space.histograms;
  const [from, to] = [output * order.length, (output + 1) * order.length];
  const [slopes, curvatures] = [space.slopes.subarray(from, to), space.curvatures.subarray(from, to)];
  let sizes = 0;
  let mass = 0;
  for (let at = 0; at < count; at++) {
    const row = order[at]!;
    sizes += Math.abs(weights[row]! * slopes[row]!);
    mass += weights[row]! * curvatures[row]!;
  }
  const [perSlope, perCurvature] = [INTEGER_SUM / (sizes || 1), INTEGER_SUM / (mass || 1)];
  let slope = 0;
  let curvature = 0;
  for (let at = 0; at < count; at++) {
    const row = order[at]!;
    slope += gradients[4 * row] = Math.floor(perSlope * weights[row]! * slopes[row]! + 0.5) | 0;
    curvature += gradients[4 * row + 1] = (perCurvature * weights[row]! * curvatures[row]! + 0.5) | 0;
    gradients[4 * row + 2] = 1;
  }
  const [sampled, others] = [
    { start: 0, end: count },
    { start: count, end: order.length },
  ];
  return {
    root: { sums: { slope, curvature, rows: count }, depth: 0, sampled, others, slot: 0, split: undefined },
    units: [1 / perSlope, 1 / perCurvature],
  };
}

function drawCandidates(
  { binned, settings, directions }: Workspace,
  { place }: Member,
  output: number,
  key: Key,
): Candidate[] {
  const all: Candidate[] = [];
  binned.forEach(({ cell: { column }, member = place }, cell) => {
    const direction = directions[output]![column]!;
    if (member === place && !Number.isNaN(direction)) all.push({ cell, direction });
  });
  const random = randomStream(key);
  let wanted = Math.ceil(settings.columnShare * all.length);
  return all.filter((_, at) => random.uniform() * (all.length - at) < wanted && wanted-- > 0);
}

/** Grows one tree, and adds it to the member's scores. */
function addTree(space: Workspace, member: Member, output: number, key: Key): Nodes {
  const { settings, binned, cells, histograms, grower } = space;
  const { leaves, depth, leastRows, rate, loss } = settings;
  const { root, units } = quantise(space, member, output, sampleRows(space, member, deriveKey(key, 0)));
  const ridge = Math.max(1, settings.ridge / units[1]);
  const candidates = drawCandidates(space, member, output, deriveKey(key, 1));
  grower.grow(root, { candidates, leaves, depth, leastRows, ridge }, settings.symmetric);

  const nodes = [root];
  for (const { split } of nodes) if (split) nodes.push(split.children[0], split.children[1]);
  const [splits, values] = [new Int32Array(nodes.length), new Float32Array(nodes.length)];
  const weights = nodes.map(({ sums }) => sums.curvature + ridge);
  const most = loss.mostStep ?? Infinity;
  nodes.forEach(({ split, sums }, at) => {
    const step = (-sums.slope * units[0]) / (weights[at]! * units[1]);
    splits[at] = split ? split.cell : -1;
    values[at] = split ? binned[split.cell]!.edges[split.bin]! : rate * Math.max(-most, Math.min(most, step));
  });
  if (settings.monotone.length > 0) poolViolators({ splits, values, cells }, weights, space.directions[output]!);

  const [{ order }, { scores }, { outputs }] = [histograms, member, loss];
  nodes.forEach(({ split, sampled, others }, node) => {
    if (split) return;
    const value = values[node]!;
    for (let at = sampled.start; at < sampled.end; at++) scores[order[at]! * outputs + output]! += value;
    for (let at = others.start; at < others.end; at++) scores[order[at]! * outputs + output]! += value;
  });
  return { splits, values };
}

/** One more tree for each output, by a Newton step (Friedman, 2001). */
export function addRound(space: Workspace, member: Member, key: Key): Nodes[] {
  space.settings.loss.derive(member.scores, space.rows.y, space.slopes, space.curvatures);
  return member.base.map((_, output) => addTree(space, member, output, deriveKey(key, output)));
}
