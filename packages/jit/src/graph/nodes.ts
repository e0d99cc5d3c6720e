import type { Values } from "../signature.js";

/** Every element takes 32 bits. A `bool` is held as the float 0 or 1, so casting it to `float32` is free. */
export type DataType = "float32" | "int32" | "bool";

/** Element `[i, j, …]` is at `offset + i * strides[0] + j * strides[1] + …`. A stride of 0 broadcasts. */
export interface Layout {
  readonly shape: readonly number[];
  readonly strides: readonly number[];
  readonly offset: number;
}

/** A tensor: a way to read a node. Reshapes, slices, transposes and broadcasts only change the layout. */
export interface View extends Layout {
  readonly node: Node;
  readonly dtype: DataType;
}

export type Comparison = "equal" | "notEqual" | "less" | "lessEqual";
export type ReduceOp = "add" | "mul" | "max" | "min";
/** Operations that have an int32 form as well as a float32 one. */
type SharedOp = Comparison | ReduceOp | "sub" | "neg" | "abs" | "floorDiv" | "select" | "copy";
type IntegerOp = "toFloat" | "xor" | "mixBits" | "uniform";
type FloatOp =
  | ("div" | "sqrt" | "floor" | "round" | "step" | "toInteger" | "flush" | "tailDepth" | "normalQuantile")
  | ("exp" | "expm1" | "log" | "log1p" | "tanh" | "softplus" | "erf" | "sin" | "cos" | "atan");
export type MapOp = SharedOp | IntegerOp | FloatOp;

/** Nodes that need no computing. An `index` node holds 0, 1, 2, … without end, and like a `literal` takes no memory. */
type Leaf =
  | { readonly kind: "source" }
  | { readonly kind: "constant"; readonly values: Values }
  | { readonly kind: "literal"; readonly value: number }
  | { readonly kind: "index" };

export type Operation =
  | Leaf
  /** Element by element, over operands of one size. */
  | { readonly kind: "map"; readonly op: MapOp }
  /** Reads its operand as `[outer, length, inner]` and gives `[outer, inner]`. */
  | { readonly kind: "reduce"; readonly op: ReduceOp; readonly length: number; readonly inner: number }
  /** `[batch, m, k] × [batch, k, n]`. Vectors run `along` an axis that has stride 1 wherever it occurs. */
  | { readonly kind: "product"; readonly along: "n" | "k" }
  /** Copies each operand to its own place in the result. */
  | { readonly kind: "concat"; readonly places: readonly Layout[] }
  /** Adds each element of its operand to a place in a result of zeros. Many may have the same place. */
  | { readonly kind: "overlapAdd"; readonly place: Layout }
  /** Dense `[batch, outer, length, inner]` at indices `[batch, count]` gives `[batch, outer, count, inner]`. */
  | { readonly kind: "gather" }
  /** Adds the rows of a dense `[count, inner]` to the rows of the result that the indices `[count]` name. */
  | { readonly kind: "segmentSum" };

/** A product along `k` sums this many terms at a time, and then adds the blocks in order. */
export const DOT_BLOCK = 512;

/** A flat run of `size` elements. Ids rise in the order of creation, so operands always have lower ones. */
export type Node = Operation & {
  readonly id: number;
  readonly size: number;
  readonly operands: readonly View[];
};

export type NodeOf<Kind extends Node["kind"]> = Extract<Node, { kind: Kind }>;

/** A whole step. Each update and output reads all of a node of its own, which no other node reads. */
export interface StepGraph {
  readonly state: ReadonlyMap<string, View>;
  readonly inputs: ReadonlyMap<string, View>;
  readonly updates: ReadonlyMap<string, View>;
  readonly outputs: ReadonlyMap<string, View>;
}

export function literalOf({ node }: View): number | undefined {
  return node.kind === "literal" ? node.value : undefined;
}

/** The value that leaves a reduction unchanged. */
export function identityOf(op: ReduceOp, dtype: DataType): number {
  if (op === "add") return 0;
  if (op === "mul") return 1;
  const [lowest, highest] = { float32: [-Infinity, Infinity], int32: [-(2 ** 31), 2 ** 31 - 1], bool: [0, 1] }[dtype];
  return op === "max" ? lowest! : highest!;
}

/** A product's multiplications and additions. */
export function flopsOf({ size, operands }: NodeOf<"product">): number {
  return 2 * size * operands[0]!.shape[2]!;
}
