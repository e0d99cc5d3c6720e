import { sizeOf } from "@shiftwise/core";
import type { DataType, Layout, Node, View } from "./nodes.js";

export function denseLayout(shape: readonly number[]): Layout {
  return { shape, strides: shape.map((_, axis) => sizeOf(shape.slice(axis + 1))), offset: 0 };
}

export function denseView(node: Node, shape: readonly number[], dtype: DataType): View {
  return { node, dtype, ...denseLayout(shape) };
}

/** The same elements in the same order, on the fewest axes. */
export function collapse({ shape, strides, offset }: Layout): Layout {
  const merged = { shape: [] as number[], strides: [] as number[], offset };
  shape.forEach((length, axis) => {
    if (length === 1) return;
    const continues = merged.strides.at(-1) === length * strides[axis]!;
    if (continues) merged.strides.pop();
    merged.shape.push(continues ? merged.shape.pop()! * length : length);
    merged.strides.push(strides[axis]!);
  });
  return merged;
}

/** Row-major, without gaps or repeats. */
export function isDense(layout: Layout): boolean {
  const { strides } = collapse(layout);
  return strides.length === 0 || (strides.length === 1 && strides[0] === 1);
}

/** Whether the view reads all of its node, in the node's own order. */
export function isWhole(view: View): boolean {
  return view.offset === 0 && sizeOf(view.shape) === view.node.size && isDense(view);
}

/** How far the element at a row-major `position` lies from the first. */
export function distanceTo({ shape, strides }: Layout, position: number): number {
  let distance = 0;
  for (let axis = shape.length - 1; axis >= 0; axis--) {
    distance += (position % shape[axis]!) * strides[axis]!;
    position = Math.floor(position / shape[axis]!);
  }
  return distance;
}

/** The sizes of the blocks within which the layout steps evenly: `[4, 5, 6]` has at most 30 and 6. */
export function breaksOf(layout: Layout): number[] {
  const { shape } = collapse(layout);
  return shape.slice(1).map((_, axis) => sizeOf(shape.slice(axis + 1)));
}

/** The strides that walk the layout under another shape, whose axes must end at each of its breaks. */
export function stridesOver(layout: Layout, shape: readonly number[]): number[] {
  return denseLayout(shape).strides.map((block, axis) => (shape[axis] === 1 ? 0 : distanceTo(layout, block)));
}

/** Nothing, if no strides can give the new shape. */
export function reshapeInPlace(view: View, shape: readonly number[]): View | undefined {
  const blocks = denseLayout(shape).strides;
  if (!breaksOf(view).every((block) => blocks.includes(block))) return undefined;
  return { ...view, shape, strides: stridesOver(view, shape) };
}

export function broadcast(view: View, shape: readonly number[]): View {
  const added = shape.length - view.shape.length;
  const strides = shape.map((_, axis) => ((view.shape[axis - added] ?? 1) === 1 ? 0 : view.strides[axis - added]!));
  return { ...view, shape, strides };
}

export function transpose(view: View, order: readonly number[]): View {
  return { ...view, shape: order.map((axis) => view.shape[axis]!), strides: order.map((axis) => view.strides[axis]!) };
}

export function swapLastAxes(view: View): View {
  const last = view.shape.length - 1;
  return transpose(view, [...view.shape.keys()].with(last - 1, last).with(last, last - 1));
}

/** `length` elements of one axis, `step` apart. */
export function slice<Sliced extends Layout>(
  view: Sliced,
  axis: number,
  start: number,
  length: number,
  step = 1,
): Sliced {
  return {
    ...view,
    shape: view.shape.with(axis, length),
    strides: view.strides.with(axis, view.strides[axis]! * step),
    offset: view.offset + start * view.strides[axis]!,
  };
}

export function reverse(view: View, axis: number): View {
  return slice(view, axis, view.shape[axis]! - 1, view.shape[axis]!, -1);
}

export function insertAxis(view: View, axis: number): View {
  return { ...view, shape: view.shape.toSpliced(axis, 0, 1), strides: view.strides.toSpliced(axis, 0, 0) };
}

/** Keeps the axis's first element only. */
export function dropAxis(view: View, axis: number): View {
  return { ...view, shape: view.shape.toSpliced(axis, 1), strides: view.strides.toSpliced(axis, 1) };
}
