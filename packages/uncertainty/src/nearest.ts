// Each lane sums one centre's squared gaps in the order of a plain loop, and so has that loop's bits.
import type { Matrix } from "@shiftwise/core";
import {
  doubles,
  eachStep,
  f64x2,
  FunctionBuilder,
  i32,
  type Local,
  swapHalves,
  workspaces,
} from "@shiftwise/core/wasm";

/** Centres whose sums stay in registers. They are stored column by column. */
const GROUP = 8;
/** Values of the rows that are copied in at a time. */
const BATCH = 2 ** 14;

/** The centres start at address 0, and end where the rows start. */
function leastKernel(): FunctionBuilder {
  const code = new FunctionBuilder(4);
  const [firstRow, rowBytes, result, lastResult] = code.parameters as [Local, Local, Local, Local];
  const [row, cell, centre] = Array.from({ length: 3 }, () => code.local("i32")) as [Local, Local, Local];
  row.set(firstRow.get);
  eachStep(code, [[result, 8]], lastResult.get, () => {
    const [least, rowEnd] = [code.variable(f64x2.constant(Infinity)), i32.add(row.get, rowBytes.get)];
    centre.set(i32.constant(0));
    code.repeatWhile(i32.lessUnsigned(centre.get, firstRow.get), () => {
      const sums = Array.from({ length: GROUP / 2 }, () => code.variable(f64x2.constant(0)));
      cell.set(row.get);
      eachStep(
        code,
        [
          [cell, 8],
          [centre, 8 * GROUP],
        ],
        rowEnd,
        () => {
          const value = code.bind(doubles.loadSplat(cell.get));
          sums.forEach((sum, pair) => {
            const gap = code.bind(f64x2.sub(value, doubles.load(centre.get, 16 * pair)));
            sum.set(f64x2.add(sum.get, f64x2.mul(gap, gap)));
          });
        },
      );
      for (const sum of sums) least.set(f64x2.atMost(least.get, sum.get));
    });
    code.emit(doubles.storeFirst(result.get, 0, f64x2.atMost(least.get, swapHalves(least.get))));
    row.set(rowEnd);
  });
  return code;
}

const workspace = workspaces(() => ({ least: leastKernel() }));

/** The function from rows to each one's squared distance from the nearest of these centres. */
export function nearestSquares({ rows: count, cols, data }: Matrix): (x: Matrix) => Float64Array {
  // The last centre fills up the last group.
  const grouped = new Float64Array(GROUP * Math.ceil(count / GROUP) * cols).map((_, at) => {
    const centre = GROUP * Math.floor(at / GROUP / cols) + (at % GROUP);
    return data[Math.min(centre, count - 1) * cols + (Math.floor(at / GROUP) % cols)]!;
  });
  const most = Math.ceil(BATCH / cols);
  return (x) => {
    const squares = new Float64Array(x.rows);
    if (cols === 0) return squares;
    const results = grouped.length + most * cols;
    const { kernels, cells } = workspace(results + most);
    cells.set(grouped);
    for (let first = 0; first < x.rows; first += most) {
      const rows = Math.min(most, x.rows - first);
      cells.set(x.data.subarray(first * cols, (first + rows) * cols), grouped.length);
      kernels.least(8 * grouped.length, 8 * cols, 8 * results, 8 * (results + rows));
      squares.set(cells.subarray(results, results + rows), first);
    }
    return squares;
  };
}
