import type { Candidate, Cut, Histograms } from "./histograms.js";
import type { Sums } from "./rows.js";

/** A range of the rows' `order`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Node {
  readonly sums: Sums;
  readonly depth: number;
  /** The rows that the tree learns from, and the others, which only follow it. */
  readonly sampled: Span;
  readonly others: Span;
  readonly slot: number;
  split?: { readonly cell: number; readonly bin: number; readonly children: readonly [Node, Node] };
}

/** In the histograms' units. */
export interface Growth {
  readonly candidates: readonly Candidate[];
  readonly leaves: number;
  readonly depth: number;
  readonly leastRows: number;
  readonly ridge: number;
}

/** Grows one tree at a time. */
export class Grower {
  private slots = 0;
  private growth!: Growth;

  constructor(private readonly histograms: Histograms) {}

  /** Splits `root` in place. A symmetric tree has one cut for each level (Prokhorenkova et al., 2018). */
  grow(root: Node, growth: Growth, isSymmetric: boolean): void {
    [this.growth, this.slots] = [growth, 1];
    this.histograms.use(growth.candidates);
    this.histograms.tally(root.slot, root.sampled.start, root.sampled.end);
    if (isSymmetric) this.byLevel(root);
    else this.byLeaf(root);
  }

  /** The leaf that gains most is split next (Ke et al., 2017). */
  private byLeaf(root: Node): void {
    const open: { node: Node; cut: Cut }[] = [];
    const consider = (node: Node): void => {
      const cut = this.canSplit(node) && this.bestCut([node]);
      if (cut) open.push({ node, cut });
    };
    consider(root);
    for (let leaves = 2; leaves <= this.growth.leaves && open.length > 0; leaves++) {
      let best = 0;
      for (let at = 1; at < open.length; at++) if (open[at]!.cut.gain > open[best]!.cut.gain) best = at;
      const { node, cut } = open.splice(best, 1)[0]!;
      const isLast = leaves === this.growth.leaves;
      const children = this.split(node, cut, this.histograms.sumsUpTo(node.slot, cut), isLast);
      if (!isLast) children.forEach(consider);
    }
  }

  /** A leaf that the level's cut would leave with too few rows on one side stays whole. */
  private byLevel(root: Node): void {
    const { leaves, depth, leastRows } = this.growth;
    let open = [root].filter((node) => this.canSplit(node));
    for (let level = 1; level <= depth && 1 << level <= leaves && open.length > 0; level++) {
      const cut = this.bestCut(open);
      if (!cut) return;
      open = open
        .flatMap((node) => {
          const first = this.histograms.sumsUpTo(node.slot, cut);
          const isLast = level === depth || 2 << level > leaves;
          return Math.min(first.rows, node.sums.rows - first.rows) < leastRows
            ? node
            : this.split(node, cut, first, isLast);
        })
        .filter((node) => this.canSplit(node));
    }
  }

  private canSplit({ depth, sums }: Node): boolean {
    return depth < this.growth.depth && sums.rows >= 2 * this.growth.leastRows;
  }

  private bestCut(nodes: readonly Node[]): Cut | undefined {
    const { histograms } = this;
    const { candidates, ridge, leastRows } = this.growth;
    nodes.forEach(({ slot, sums }, at) => histograms.scan(slot, sums, ridge, leastRows, at > 0));
    let best = -1;
    let gain = 0;
    for (let candidate = 0; candidate < candidates.length; candidate++) {
      if (histograms.bestGain(candidate) <= gain) continue;
      best = candidate;
      gain = histograms.bestGain(candidate);
    }
    return best < 0 ? undefined : { candidate: best, bin: histograms.bestBin(best), gain };
  }

  private split(node: Node, { candidate, bin }: Cut, first: Sums, isLast: boolean): readonly [Node, Node] {
    const { sums, sampled, others } = node;
    const { cell } = this.growth.candidates[candidate]!;
    const second = {
      slope: sums.slope - first.slope,
      curvature: sums.curvature - first.curvature,
      rows: sums.rows - first.rows,
    };
    const middle = this.histograms.rows.partition(sampled.start, sampled.end, cell, bin);
    const othersMiddle = this.histograms.rows.partition(others.start, others.end, cell, bin);
    // Only the smaller child is tallied. The larger one's histogram is what remains of the parent's.
    const [isFirstSmaller, slot, depth] = [first.rows < second.rows, this.slots++, node.depth + 1];
    const children: [Node, Node] = [
      {
        sums: first,
        depth,
        sampled: { start: sampled.start, end: middle },
        others: { start: others.start, end: othersMiddle },
        slot: isFirstSmaller ? slot : node.slot,
        split: undefined,
      },
      {
        sums: second,
        depth,
        sampled: { start: middle, end: sampled.end },
        others: { start: othersMiddle, end: others.end },
        slot: isFirstSmaller ? node.slot : slot,
        split: undefined,
      },
    ];
    if (!isLast && this.canSplit(children[isFirstSmaller ? 1 : 0])) {
      const { start, end } = children[isFirstSmaller ? 0 : 1].sampled;
      this.histograms.tally(slot, start, end);
      this.histograms.subtract(node.slot, slot);
    }
    node.split = { cell, bin, children };
    return children;
  }
}
