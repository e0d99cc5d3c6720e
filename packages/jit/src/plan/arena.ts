/** A cache line. */
const ALIGNMENT = 64;
/** A matrix product reads whole vectors, so it may look up to three elements past its operand. */
const SLACK = 12;

interface Span {
  readonly start: number;
  readonly end: number;
}

/** Hands out addresses at compile time, taking the lowest gap that fits. */
export class Arena {
  /** The most bytes ever in use, gaps included. */
  peak = 0;
  private readonly taken: Span[] = [];

  allocate(elements: number): number {
    const bytes = Math.ceil((4 * elements + SLACK) / ALIGNMENT) * ALIGNMENT;
    let start = 0;
    let at = 0;
    while (at < this.taken.length && this.taken[at]!.start < start + bytes) start = this.taken[at++]!.end;
    this.taken.splice(at, 0, { start, end: start + bytes });
    this.peak = Math.max(this.peak, start + bytes);
    return start;
  }

  free(address: number): void {
    this.taken.splice(
      this.taken.findIndex(({ start }) => start === address),
      1,
    );
  }
}
