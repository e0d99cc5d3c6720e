/** Joins rows into groups. */
export class Grouping {
  private readonly parents: Int32Array;

  constructor(rows: number) {
    this.parents = new Int32Array(rows).map((_, row) => row);
  }

  private rootOf(start: number): number {
    let row = start;
    while (this.parents[row] !== row) row = this.parents[row] = this.parents[this.parents[row]!]!;
    return row;
  }

  join(first: number, second: number): void {
    const [own, other] = [this.rootOf(first), this.rootOf(second)];
    this.parents[Math.max(own, other)] = Math.min(own, other);
  }

  /** Rows with one id are joined. NaN joins nothing. */
  joinAll(ids: Float64Array): this {
    const firsts = new Map<number, number>();
    ids.forEach((id, row) =>
      firsts.has(id) ? this.join(firsts.get(id)!, row) : Number.isNaN(id) || firsts.set(id, row),
    );
    return this;
  }

  /** Each row's group, as the number of its first row. */
  ids(): Float64Array {
    return new Float64Array(this.parents.length).map((_, row) => this.rootOf(row));
  }
}
