import { tf } from "@shiftwise/backend";
import { sizeOf } from "@shiftwise/core";
import { dropAxis, insertAxis, reverse, slice, transpose } from "../../graph/layout.js";
import type { View } from "../../graph/nodes.js";
import type { Graph } from "../../simplify/graph.js";
import { concat, gather, pad, reshape, segmentSum } from "../../simplify/movement.js";
import { axesOf, axisOf, type InputList, type Inputs, type Kernels } from "./lowering.js";

/** TensorFlow.js's shape utilities read only `shape` and `rank`. */
const shaped = ({ shape }: View): tf.Tensor => ({ shape: [...shape], rank: shape.length }) as tf.Tensor;

/** A negative axis counts from the end of the shape that has the new axis. */
const withNewAxis = (view: View, axis: number): View =>
  insertAxis(view, axis < 0 ? axis + view.shape.length + 1 : axis);

function join(graph: Graph, parts: readonly View[], given: number): View {
  const axis = axisOf(parts[0]!, given);
  tf.backend_util.assertParamsConsistent(
    parts.map(({ shape }) => [...shape]),
    axis,
  );
  return concat(graph, parts, axis);
}

function stridedSlice(graph: Graph, { x }: Inputs, given: tf.StridedSliceAttrs): View {
  const { begin, end, strides, finalShape } = tf.slice_util.sliceInfo(
    [...x.shape],
    given.begin,
    given.end,
    given.strides,
    given.beginMask,
    given.endMask,
    given.ellipsisMask,
    given.newAxisMask,
    given.shrinkAxisMask,
  );
  const sliced = begin.reduce((view, start, axis) => {
    const step = strides[axis]!;
    return slice(view, axis, start, Math.max(0, Math.ceil((end[axis]! - start) / step)), step);
  }, x);
  return reshape(graph, sliced, finalShape);
}

function gatherAlong(graph: Graph, { x, indices }: Inputs<"x" | "indices">, given: tf.GatherV2Attrs): View {
  const { batchSize, outerSize, dimSize, sliceSize, outputShape } =
    tf.backend_util.segment_util.collectGatherOpShapeInfo(
      shaped(x),
      shaped(indices),
      axisOf(x, given.axis),
      given.batchDims,
    );
  const table = reshape(graph, x, [batchSize, outerSize, dimSize, sliceSize]);
  const picks = reshape(graph, indices, [batchSize, sizeOf(indices.shape) / Math.max(1, batchSize)]);
  return reshape(graph, gather(graph, table, picks), outputShape);
}

export const MOVEMENT_KERNELS: Kernels = {
  Reshape: (graph, { x }: Inputs, { shape }: tf.ReshapeAttrs) =>
    reshape(graph, x, tf.util.inferFromImplicitShape(shape, sizeOf(x.shape))),
  ExpandDims: (_, { input }: Inputs<"input">, { dim }: tf.ExpandDimsAttrs) => withNewAxis(input, dim),
  Transpose: (_, { x }: Inputs, { perm }: tf.TransposeAttrs) => transpose(x, perm),
  Reverse: (_, { x }: Inputs, { dims }: tf.ReverseAttrs) => axesOf(x, dims).reduce(reverse, x),
  Slice(_, { x }: Inputs, { begin, size }: tf.SliceAttrs) {
    const [starts, lengths] = tf.slice_util.parseSliceParams(shaped(x), begin, size) as [number[], number[]];
    tf.slice_util.assertParamsValid(shaped(x), starts, lengths);
    return starts.reduce((view, start, axis) => slice(view, axis, start, lengths[axis]!), x);
  },
  StridedSlice: stridedSlice,
  SplitV(_, { x }: Inputs, { numOrSizeSplits, axis: given }: tf.SplitVAttrs) {
    const axis = axisOf(x, given);
    const lengths = tf.backend_util.prepareSplitSize(shaped(x), numOrSizeSplits, axis);
    let end = 0;
    return lengths.map((length) => slice(x, axis, (end += length) - length, length));
  },
  Unpack(_, { value }: Inputs<"value">, { axis: given }: tf.UnpackAttrs) {
    const axis = axisOf(value, given);
    return Array.from({ length: value.shape[axis]! }, (_, at) => dropAxis(slice(value, axis, at, 1), axis));
  },
  Concat: (graph, parts: InputList, { axis }: tf.ConcatAttrs) => join(graph, Object.values(parts), axis),
  Pack: (graph, parts: InputList, { axis }: tf.PackAttrs) =>
    join(
      graph,
      Object.values(parts).map((part) => withNewAxis(part, axis)),
      axis,
    ),
  PadV2: (graph, { x }: Inputs, { paddings, constantValue }: tf.PadV2Attrs) =>
    paddings.reduce((view, [before, after], axis) => pad(graph, view, axis, before, after, constantValue), x),
  Tile(graph, { x }: Inputs, { reps }: tf.TileAttrs) {
    const repeated = {
      ...x,
      shape: x.shape.flatMap((length, axis) => [reps[axis]!, length]),
      strides: x.strides.flatMap((stride) => [0, stride]),
    };
    return reshape(
      graph,
      repeated,
      x.shape.map((length, axis) => reps[axis]! * length),
    );
  },
  GatherV2: gatherAlong,
  UnsortedSegmentSum(
    graph,
    { x, segmentIds }: Inputs<"x" | "segmentIds">,
    { numSegments }: tf.UnsortedSegmentSumAttrs,
  ) {
    const count = sizeOf(segmentIds.shape);
    const rowShape = x.shape.slice(segmentIds.shape.length);
    const rows = reshape(graph, x, [count, sizeOf(rowShape)]);
    const sums = segmentSum(graph, rows, reshape(graph, segmentIds, [count]), numSegments);
    return reshape(graph, sums, [numSegments, ...rowShape]);
  },
};
