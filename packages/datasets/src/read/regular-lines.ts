// Most of a large file is regular lines. Their cells are moved as bytes, straight into columns, since making a string of
// each would take most of the time of reading.
import type { PackedText } from "@shiftwise/table/reading";

/** Rows that are all as wide. `cells` holds them column by column. */
export interface RowRun {
  readonly rows: number;
  readonly width: number;
  readonly cells: PackedText;
}

const LINE_END = 0x0a;
const SPACE = 0x20;
/** Cells are copied this many bytes at a time, and so some way past their end. */
const STEP = 8;

/** Notes where each cell starts, and where one more would. It gives the number of cells. */
function findStarts(bytes: Uint8Array, delimiter: number, starts: Uint32Array): number {
  let count = 0;
  // It has no branch, since where a cell ends cannot be foreseen.
  for (let at = 0; at < bytes.length; at++) {
    starts[count + 1] = at + 1;
    count += +(bytes[at] === delimiter) | +(bytes[at] === LINE_END);
  }
  return count;
}

/** Whether the first `count` cells make lines of `width`, none of which is blank. */
function fillLines(bytes: Uint8Array, starts: Uint32Array, count: number, width: number): boolean {
  for (let cell = 0; cell < count; cell += width) {
    const end = starts[cell + width]!;
    if (bytes[end - 1] !== LINE_END || end - starts[cell]! === width) return false;
  }
  return true;
}

/** Copies the cells column by column. It gives up at one that may need trimming. */
function transpose(from: DataView, starts: Uint32Array, width: number, to: DataView, ends: Uint32Array): boolean {
  const count = ends.length;
  for (let column = 0, done = 0, length = 0; column < width; column++)
    for (let cell = column; cell < count; cell += width) {
      const start = starts[cell]!;
      const size = starts[cell + 1]! - 1 - start;
      if (size > 0 && (from.getUint8(start) <= SPACE || from.getUint8(start + size - 1) <= SPACE)) return false;
      for (let at = 0; at < size; at += STEP) {
        to.setInt32(length + at, from.getInt32(start + at, true), true);
        to.setInt32(length + at + 4, from.getInt32(start + at + 4, true), true);
      }
      ends[done++] = length += size;
    }
  return true;
}

/** Splits texts of whole lines, and keeps its buffers from one to the next. */
export class RegularLines {
  private bytes = new Uint8Array();
  private moved = new Uint8Array();
  private starts = new Uint32Array();

  /** Nothing unless the text is ASCII without quotes, and each of its `rows` lines has `width` cells and no padding. */
  split(text: string, delimiter: string, rows: number, width: number): RowRun | undefined {
    if (delimiter.length > 1 || !text.endsWith("\n") || text.includes('"')) return undefined;
    const room = text.length + STEP;
    if (this.bytes.length < room)
      [this.bytes, this.moved, this.starts] = [new Uint8Array(room), new Uint8Array(room), new Uint32Array(room)];
    const { moved, starts } = this;
    const [bytes, count] = [this.bytes.subarray(0, text.length), rows * width];
    // Other letters take more than a byte each, and so do not all fit.
    if (new TextEncoder().encodeInto(text, bytes).read < text.length) return undefined;
    if (findStarts(bytes, delimiter.charCodeAt(0), starts) !== count || !fillLines(bytes, starts, count, width))
      return undefined;
    const ends = new Uint32Array(count);
    if (!transpose(new DataView(bytes.buffer), starts, width, new DataView(moved.buffer), ends)) return undefined;
    return { rows, width, cells: { text: new TextDecoder().decode(moved.subarray(0, text.length - count)), ends } };
  }
}
