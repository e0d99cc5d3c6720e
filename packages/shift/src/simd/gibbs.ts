// The loops over a Gibbs kernel. Its rows are padded to an even length, and the sums take four of them at a time.
import {
  type Code,
  doubles,
  eachStep,
  f64x2,
  FunctionBuilder,
  i32,
  type Local,
  swapHalves,
  workspaces,
} from "@shiftwise/core/wasm";
import { exp } from "@shiftwise/core/wasm";

export const BAND = 4;

const { load, loadSplat, store } = doubles;

/** Runs `body` for each two cells from `row` to `end`, and moves the other pointers along. */
function alongRow(code: FunctionBuilder, row: Local, end: Local, others: readonly Local[], body: () => void): void {
  const strides = [row, ...others].map((pointer) => [pointer, 16] as const);
  eachStep(code, strides, end.get, body);
}

/** Turns a row of costs into scale − cost / ε, with a scale for each column. `top` gets the largest. */
function rowExponents(): FunctionBuilder {
  const code = new FunctionBuilder(5);
  const [row, end, scales, top, epsilonAt] = code.parameters as [Local, Local, Local, Local, Local];
  const [epsilon, largest] = [code.bind(loadSplat(epsilonAt.get)), code.variable(f64x2.constant(-Infinity))];
  alongRow(code, row, end, [scales], () => {
    const exponent = code.bind(f64x2.sub(load(scales.get), f64x2.div(load(row.get), epsilon)));
    code.emit(store(row.get, 0, exponent));
    largest.set(f64x2.atLeast(largest.get, exponent));
  });
  code.emit(doubles.storeFirst(top.get, 0, f64x2.atLeast(largest.get, swapHalves(largest.get))));
  return code;
}

/** The same with one scale for the row. It raises each column's entry in `tops`. */
function colExponents(): FunctionBuilder {
  const code = new FunctionBuilder(5);
  const [row, end, scaleAt, tops, epsilonAt] = code.parameters as [Local, Local, Local, Local, Local];
  const [epsilon, scale] = [code.bind(loadSplat(epsilonAt.get)), code.bind(loadSplat(scaleAt.get))];
  alongRow(code, row, end, [tops], () => {
    const exponent = code.bind(f64x2.sub(scale, f64x2.div(load(row.get), epsilon)));
    code.emit([store(row.get, 0, exponent), store(tops.get, 0, f64x2.atLeast(load(tops.get), exponent))]);
  });
  return code;
}

/** Turns a row of exponents into exp(exponent − top), with one top for the row or one for each column. */
function entries(side: "rows" | "cols"): FunctionBuilder {
  const code = new FunctionBuilder(3);
  const [row, end, tops] = code.parameters as [Local, Local, Local];
  const top = side === "rows" ? code.bind(loadSplat(tops.get)) : load(tops.get);
  alongRow(code, row, end, side === "rows" ? [] : [tops], () =>
    code.emit(store(row.get, 0, exp(code, f64x2.sub(load(row.get), top)))),
  );
  return code;
}

/** Pointers to the band of rows that starts at `row`. */
function bandFrom(code: FunctionBuilder, row: Local, rowBytes: Local): Local[] {
  const rows = [row];
  while (rows.length < BAND) {
    const next = code.local("i32");
    next.set(i32.add(rows.at(-1)!.get, rowBytes.get));
    rows.push(next);
  }
  return rows;
}

/** Writes a band's products with `factors` to `sums`. */
function rowSums(): FunctionBuilder {
  const code = new FunctionBuilder(5);
  const [row, end, rowBytes, factors, sums] = code.parameters as [Local, Local, Local, Local, Local];
  const rows = bandFrom(code, row, rowBytes);
  const totals = rows.map(() => code.variable(f64x2.constant(0)));
  alongRow(code, row, end, [...rows.slice(1), factors], () => {
    const factor = code.bind(load(factors.get));
    totals.forEach((total, at) => total.set(f64x2.add(total.get, f64x2.mul(factor, load(rows[at]!.get)))));
  });
  totals.forEach(({ get }, at) => code.emit(doubles.storeFirst(sums.get, 8 * at, f64x2.add(get, swapHalves(get)))));
  return code;
}

/** Adds a band's rows, each times its entry in `factors`, to `sums`. */
function colSums(): FunctionBuilder {
  const code = new FunctionBuilder(5);
  const [row, end, rowBytes, factors, sums] = code.parameters as [Local, Local, Local, Local, Local];
  const rows = bandFrom(code, row, rowBytes);
  const terms = rows.map(({ get }, at) => f64x2.mul(code.bind(loadSplat(factors.get, 8 * at)), load(get)));
  const [a, b, c, d] = terms as [Code, Code, Code, Code];
  alongRow(code, row, end, [...rows.slice(1), sums], () =>
    code.emit(store(sums.get, 0, f64x2.add(load(sums.get), f64x2.add(f64x2.add(a, b), f64x2.add(c, d))))),
  );
  return code;
}

export const gibbsWorkspace = /* @__PURE__ */ workspaces(() => ({
  rowExponents: rowExponents(),
  colExponents: colExponents(),
  rowEntries: entries("rows"),
  colEntries: entries("cols"),
  rowSums: rowSums(),
  colSums: colSums(),
}));
