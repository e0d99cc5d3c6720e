/** Many short texts as one string: 4 bytes a cell beside the text, where separate strings take about 32. */
export interface PackedText {
  readonly text: string;
  /** Where each cell ends in `text`. */
  readonly ends: Uint32Array;
}

const BLOCK_CELLS = 256;

export class TextPacker {
  private readonly blocks: string[] = [];
  private pending: string[] = [];
  private ends: Uint32Array;
  private length = 0;

  /** It starts with `count` empty cells. */
  constructor(private count = 0) {
    this.ends = new Uint32Array(Math.max(16, count));
  }

  push(cell: string): void {
    if (this.count === this.ends.length) this.grow(1);
    this.ends[this.count++] = this.length += cell.length;
    this.hold(cell);
  }

  /** Pushes the cells from `first` up to `end`, and tells whether any is empty. */
  pushRun({ text, ends }: PackedText, first: number, end: number): boolean {
    if (this.count + end - first > this.ends.length) this.grow(end - first);
    const start = first === 0 ? 0 : ends[first - 1]!;
    let hasEmpty = false;
    for (let at = first, before = start; at < end; before = ends[at++]!) {
      hasEmpty ||= ends[at] === before;
      this.ends[this.count++] = this.length += ends[at]! - before;
    }
    this.hold(text.slice(start, ends[end - 1]));
    return hasEmpty;
  }

  finish(): PackedText {
    return { text: [...this.blocks, ...this.pending].join(""), ends: this.ends.subarray(0, this.count) };
  }

  private grow(more: number): void {
    let room = this.ends.length;
    while (room < this.count + more) room *= 2;
    const grown = new Uint32Array(room);
    grown.set(this.ends);
    this.ends = grown;
  }

  private hold(text: string): void {
    if (this.pending.push(text) < BLOCK_CELLS) return;
    this.blocks.push(this.pending.join(""));
    this.pending = [];
  }
}

export function pack(cells: Iterable<string>): PackedText {
  const packer = new TextPacker();
  for (const cell of cells) packer.push(cell);
  return packer.finish();
}

export function cellAt({ text, ends }: PackedText, row: number): string {
  return text.slice(row === 0 ? 0 : ends[row - 1], ends[row]);
}

export function unpack({ text, ends }: PackedText): string[] {
  const cells = new Array<string>(ends.length);
  for (let row = 0, start = 0; row < ends.length; row++) cells[row] = text.slice(start, (start = ends[row]!));
  return cells;
}
