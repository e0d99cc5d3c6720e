import { tf } from "@shiftwise/backend";
import type { View } from "../../graph/nodes.js";
import type { Graph } from "../../simplify/graph.js";

/** Turns one TensorFlow.js kernel into graph nodes. Each lowering declares the inputs and attributes that it reads. */
export type Lowering = (graph: Graph, inputs: never, attributes: never) => View | View[];
export type Kernels = Readonly<Record<string, Lowering>>;

export type Inputs<Name extends string = "x"> = Readonly<Record<Name, View>>;
/** The inputs of a kernel that takes a list, keyed by position. */
export type InputList = Readonly<Record<number, View>>;

/** Resolves negative axes, and `null` for all. */
export function axesOf(view: View, axis: number | number[] | null | undefined): number[] {
  return tf.util.parseAxisParam(axis as number[], [...view.shape]);
}

export function axisOf(view: View, axis: number): number {
  return axesOf(view, axis)[0]!;
}
