// Cholesky's factor in tiles of 4 × 4, with SIMD. Every cell has the sums of `factorInPlace`, and so its bits.
// The memory holds the lower triangle as panels, each as far as its diagonal tile: about 4 size² bytes.
import type { Matrix } from "./matrix.js";
import { doubles, eachStep, PANEL, tileSums } from "./wasm/doubles.js";
import type { Code } from "./wasm/encoding.js";
import { FunctionBuilder, type Local } from "./wasm/function-builder.js";
import { f64x2, i32 } from "./wasm/instructions.js";
import { workspaces } from "./wasm/workspace.js";

/** A smaller matrix does not repay the copies, and a larger one would not fit in 2 GiB. */
export const suitsPanels = (size: number): boolean => size >= 24 && size <= 23_000;

/** The byte offset of a cell in its tile. */
const cellAt = (row: number, col: number): number => 8 * (PANEL * col + row);

/** Finishes the tile at `own`, given the sums over the tiles before it. `pivots` is the diagonal tile of its columns. */
function finishTile(code: FunctionBuilder, own: Local, pivots: Local, sums: Local[][], isDiagonal: boolean): void {
  sums.forEach((pair, col) => {
    const reduced = pair.map((sum, half) => {
      const cell = (at: number): Code => doubles.load(own.get, cellAt(2 * half, at));
      for (let done = 0; done < col; done++)
        sum.set(f64x2.add(sum.get, f64x2.mul(doubles.loadSplat(pivots.get, cellAt(col, done)), cell(done))));
      return code.bind(f64x2.sub(cell(col), sum.get));
    });
    if (isDiagonal) code.emit(doubles.store(own.get, cellAt(col & 2, col), reduced[col >> 1]!));
    const diagonal = doubles.loadSplat(pivots.get, cellAt(col, col));
    const pivot = code.bind(isDiagonal ? doubles.sqrt(diagonal) : diagonal);
    reduced.forEach((value, half) => code.emit(doubles.store(own.get, cellAt(2 * half, col), f64x2.div(value, pivot))));
    if (isDiagonal) code.emit(doubles.storeFirst(own.get, cellAt(col, col), pivot));
  });
}

/** Factors the panel at `start`, whose diagonal tile is at `last`. The panels before it are done. */
function factorPanel(): FunctionBuilder {
  const code = new FunctionBuilder(2);
  const [start, last] = code.parameters as [Local, Local];
  const [tile, own, earlier] = [code.local("i32"), code.local("i32"), code.local("i32")];
  const tileBytes = cellAt(0, PANEL);
  const factorTile = (isDiagonal: boolean): void => {
    own.set(start.get);
    finishTile(code, own, earlier, tileSums(code, earlier, own, tile.get, f64x2.mul), isDiagonal);
    earlier.set(i32.add(earlier.get, i32.constant(tileBytes)));
  };
  tile.set(start.get);
  eachStep(code, [[tile, tileBytes]], last.get, () => factorTile(false));
  factorTile(true);
  return code;
}

const workspace = /* @__PURE__ */ workspaces(() => ({ factorPanel: factorPanel() }));

/** Overwrites a symmetric matrix, or its lower half, with its Cholesky factor. False if it is not positive definite. */
export function factorInPanels({ rows: size, data }: Matrix<Float64Array>): boolean {
  const padded = PANEL * Math.ceil(size / PANEL);
  const { kernels, cells } = workspace((padded * (padded + PANEL)) / 2);
  for (let first = 0; first < size; first += PANEL) {
    const start = (first * (first + PANEL)) / 2;
    const end = Math.min(size, first + PANEL);
    // Cells above the diagonal or below the last row are worked on too, but no other cell depends on them.
    for (let row = first; row < end; row++)
      for (let from = row * size, last = from + row, to = start + row - first; from <= last; from++, to += PANEL)
        cells[to] = data[from]!;
    kernels.factorPanel(8 * start, 8 * (start + PANEL * first));
    for (let row = first; row < end; row++) {
      const diagonal = row * size + row;
      for (let to = row * size, from = start + row - first; to <= diagonal; to++, from += PANEL)
        data[to] = cells[from]!;
      if (!(data[diagonal]! > 0)) return false;
      data.fill(0, diagonal + 1, (row + 1) * size);
    }
  }
  return true;
}
