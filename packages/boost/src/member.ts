import { deriveKey, type Key, randomStream } from "@shiftwise/core";
import type { BinnedCell } from "./cells.js";
import type { Cell, Nodes } from "./forest/forest.js";
import type { Candidate, Histograms } from "./grow/histograms.js";
import { poolViolators } from "./grow/monotone.js";
import type { Grower, Node, Span } from "./grow/tree.js";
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

/** Draws a tree's rows, and writes one output's gradients. Returns the root, and the size of a slope's and a curvature's unit. */
function plant(
  { histograms: { rows }, settings, slopes, curvatures }: Workspace,
  { weights }: Member,
  output: number,
  key: Key,
): { root: Node; units: [number, number] } {
  const { length } = weights;
  const count = rows.draw(weights, settings.rowShare, key);
  const own = (all: Float32Array): Float32Array => all.subarray(output * length, (output + 1) * length);
  const { sums, units } = rows.quantise(count, own(slopes), own(curvatures));
  const [sampled, others] = [
    { start: 0, end: count },
    { start: count, end: length },
  ];
  return { root: { sums, depth: 0, sampled, others, slot: 0, split: undefined }, units };
}

function addToScores(scores: Float64Array, outputs: number, order: Int32Array, span: Span, value: number): void {
  for (let at = span.start; at < span.end; at++) scores[order[at]! * outputs]! += value;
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
  const { root, units } = plant(space, member, output, deriveKey(key, 0));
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

  const scores = member.scores.subarray(output);
  for (let at = 0; at < nodes.length; at++) {
    const { split, sampled, others } = nodes[at]!;
    if (split) continue;
    addToScores(scores, loss.outputs, histograms.rows.order, sampled, values[at]!);
    addToScores(scores, loss.outputs, histograms.rows.order, others, values[at]!);
  }
  return { splits, values };
}

/** One more tree for each output, by a Newton step (Friedman, 2001). */
export function addRound(space: Workspace, member: Member, key: Key): Nodes[] {
  space.settings.loss.derive(member.scores, space.rows.y, space.slopes, space.curvatures);
  return member.base.map((_, output) => addTree(space, member, output, deriveKey(key, output)));
}
