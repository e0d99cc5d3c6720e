import { sizeOf } from "@shiftwise/core";
import { broadcast, collapse, denseView } from "../graph/layout.js";
import type { DataType, Node, NodeOf, Operation, View } from "../graph/nodes.js";
import type { Values } from "../signature.js";

/** Equal for views that read the same elements in the same order, whatever their shapes. */
export function keyOf(view: View): string {
  const { shape, strides, offset } = collapse(view);
  return `${view.node.id}+${offset}:${shape.join()}:${strides.join()}`;
}

const wordsOf = (values: Values): Int32Array => new Int32Array(values.buffer, values.byteOffset, values.length);

/** Makes nodes, and hands back the earlier one when it is asked for the same node again. */
export class Graph {
  private count = 0;
  private readonly known = new Map<string, Node>();
  private readonly constants: { node: NodeOf<"constant">; dtype: DataType }[] = [];

  /** A node that is never shared. */
  fresh(operation: Operation, operands: readonly View[], shape: readonly number[], dtype: DataType): View {
    return denseView({ ...operation, id: this.count++, size: sizeOf(shape), operands }, shape, dtype);
  }

  shared(operation: Operation, operands: readonly View[], shape: readonly number[], dtype: DataType): View {
    if (sizeOf(shape) === 0) return this.literal(0, dtype, shape);
    // Maps and reductions read their operands as flat runs; the others depend on the shapes.
    const flat = operation.kind === "map" || operation.kind === "reduce";
    const shapes = flat ? "" : operands.map((operand) => operand.shape.join()).join(";");
    const key = `${JSON.stringify(operation)} ${sizeOf(shape)} ${operands.map(keyOf).join(";")} ${shapes}`;
    return denseView(
      this.remember(key, () => this.fresh(operation, operands, shape, dtype)),
      shape,
      dtype,
    );
  }

  /** One value at every place of `shape`. */
  literal(value: number, dtype: DataType, shape: readonly number[] = []): View {
    const stored = dtype === "int32" ? value | 0 : Math.fround(value);
    const key = `${dtype === "int32" ? "integer" : "float"} ${Object.is(stored, -0) ? "-0" : stored}`;
    const node = this.remember(key, () => this.fresh({ kind: "literal", value: stored }, [], [], dtype));
    return broadcast(denseView(node, [], dtype), shape);
  }

  /** Each element's row-major position, as int32. */
  positions(shape: readonly number[]): View {
    return denseView(this.shared({ kind: "index" }, [], [], "int32").node, shape, "int32");
  }

  /** Copies the values. If they are all the same it gives a literal, which later rules can see through. */
  constant(data: ArrayLike<number>, shape: readonly number[], dtype: DataType): View {
    const values = dtype === "int32" ? new Int32Array(data) : new Float32Array(data);
    const words = wordsOf(values);
    if (words.every((word) => word === words[0])) return this.literal(values[0] ?? 0, dtype, shape);
    const twin = this.constants.find(
      (other) =>
        other.dtype === dtype &&
        other.node.size === words.length &&
        wordsOf(other.node.values).every((word, at) => word === words[at]),
    );
    if (twin) return denseView(twin.node, shape, dtype);
    const view = this.fresh({ kind: "constant", values }, [], shape, dtype);
    this.constants.push({ node: view.node as NodeOf<"constant">, dtype });
    return view;
  }

  private remember(key: string, make: () => View): Node {
    let node = this.known.get(key);
    if (!node) this.known.set(key, (node = make().node));
    return node;
  }
}
