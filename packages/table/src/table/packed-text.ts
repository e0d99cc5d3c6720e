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
    if (this.count === this.ends.length) {
      const grown = new Uint32Array(2 * this.count);
      grown.set(this.ends);
      this.ends = grown;
    }
    this.ends[this.count++] = this.length += cell.length;
    if (this.pending.push(cell) < BLOCK_CELLS) return;
    this.blocks.push(this.pending.join(""));
    this.pending = [];
  }

  finish(): PackedText {
    return { text: [...this.blocks, ...this.pending].join(""), ends: this.ends.subarray(0, this.count) };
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
