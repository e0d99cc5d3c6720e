import { type Address, type Code, f32x4, i32x4, LANES, load, loadSplat, v128 } from "@shiftwise/core/wasm";
import { acrossLanes } from "../accumulators.js";
import {
  addressOf,
  loadRow,
  multiplyAdd,
  type Product,
  range,
  stridesAlong,
  type Tile,
  writeRows,
  zeroedSums,
} from "./tiles.js";

/** Lanes are columns of the result. `a` is read one element at a time, so it may lie in any order. */
export function tileAlongN(product: Product, tile: Tile): void {
  const { code, a, b } = product;
  const rows = range(tile.size.m);
  const sums = zeroedSums(code, rows, range(tile.size.n, LANES));
  code.repeat(tile.size.k, stridesAlong(product, "k", 1), () => {
    const left = rows.map((m) => loadSplat(addressOf(a, tile, { m })));
    multiplyAdd(code, sums, left, loadRow(b, tile));
  });
  writeRows(product, tile, sums);
}

/** Lanes are terms of one dot product. */
export function tileAlongK(product: Product, tile: Tile): void {
  const { code, a, b, c, write } = product;
  const [rows, columns] = [range(tile.size.m), range(tile.size.n)];
  const sums = zeroedSums(code, rows, columns);
  const addTerms = (k: number, loadTerms: (at: Address) => Code): void => {
    const left = rows.map((m) => loadTerms(addressOf(a, tile, { m, k })));
    const right = columns.map((n) => loadTerms(addressOf(b, tile, { n, k })));
    multiplyAdd(code, sums, left, right);
  };
  const rest = tile.size.k % LANES;
  const inUse = i32x4.lanes(range(LANES).map((lane) => (lane < rest ? -1 : 0)));
  code.repeat((tile.size.k - rest) / LANES, stridesAlong(product, "k", LANES), () => addTerms(0, load));
  if (rest > 0) addTerms(tile.size.k - rest, (at) => v128.and(load(at), inUse));
  for (const m of rows)
    for (const n of columns) write(addressOf(c, tile, { m, n }), acrossLanes(code, f32x4.add, sums[m]![n]!.get), 1);
}
