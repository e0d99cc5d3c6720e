import type { MonotoneRule } from "@shiftwise/boost";
import type { Feature } from "@shiftwise/core";
import { upTo } from "@shiftwise/core/statistics";
import { type Curve, plainDirection, type TreeColumn } from "@shiftwise/model/parts";

/** How trees read the encoded rows, and what the rules allow them. */
export interface TreeInputs {
  readonly columns: readonly TreeColumn[];
  /** The columns whose codes have no order. */
  readonly categories: readonly number[];
  readonly monotone: readonly MonotoneRule[];
}

/** `width` is the number of classes, or 1. The trees may not split on the `unread` features. */
export function treeInputs(
  features: readonly Feature[],
  curves: readonly Curve[],
  width: number,
  unread: readonly number[],
): TreeInputs {
  const [columns, categories] = [[] as TreeColumn[], [] as number[]];
  const taken = new Set<number>();
  features.forEach(({ column, role, cycle }, at) => {
    if (taken.has(at)) return;
    const follows = (next: number, wanted: Feature["role"]): boolean =>
      features[next]?.column === column && features[next].role === wanted && features[next].cycle === cycle;
    const own = [at];
    while (role === "category" && follows(at + own.length, role)) own.push(at + own.length);
    const flag =
      role !== "missing" && role !== "effect" && follows(at + own.length, "missing") ? [at + own.length] : [];
    const ordered =
      role === "category" ? curves.find((curve) => features[curve.features[0]!]!.column === column) : undefined;
    // The categories that an order leaves out stay indicators.
    const coded = ordered?.features ?? [...own, ...flag];
    if (ordered && !coded.includes(at)) return void columns.push({ features: [at] });
    for (const feature of coded) taken.add(feature);
    if (role !== "category" || coded.length === 1) return void columns.push({ features: [at], flag: flag[0] });
    if (!ordered && !cycle) categories.push(columns.length);
    columns.push({ features: coded, isCoded: true });
  });
  const flat = columns.flatMap(({ features: [first] }, column): MonotoneRule[] =>
    unread.includes(first!) ? [{ column, direction: 0 }] : [],
  );
  return { columns, categories, monotone: [...monotoneRules(columns, curves, width), ...flat] };
}

/** As in the network, an output that has no curve along a ruled column does not follow it. */
function monotoneRules(columns: readonly TreeColumn[], curves: readonly Curve[], width: number): MonotoneRule[] {
  const outputs = width > 2 ? upTo(width) : [width - 1];
  return columns.flatMap(({ features }, column) => {
    const own = curves.filter((curve) => curve.features[0] === features[0]);
    return (own.length > 0 ? outputs : []).map((output, place) => {
      const curve = own.find((each) => each.output === output);
      return { column, direction: (curve ? plainDirection(curve) : 0) as MonotoneRule["direction"], output: place };
    });
  });
}
