import { tf } from "@shiftwise/backend";
import { broadcast } from "../graph/layout.js";
import { type DataType, literalOf, type MapOp, type View } from "../graph/nodes.js";
import { type Graph, keyOf } from "./graph.js";

/** A number stands for a literal of the same type as the last view beside it. */
export type Operand = View | number;

const RESULT_TYPES: Partial<Record<MapOp, DataType>> = {
  equal: "bool",
  notEqual: "bool",
  less: "bool",
  lessEqual: "bool",
  toInteger: "int32",
  toFloat: "float32",
  uniform: "float32",
};

/** Only operations that JavaScript rounds exactly as WebAssembly does. Other constant work runs once, at set-up. */
const FOLDS: Partial<Record<MapOp, (a: number, b: number, dtype: DataType) => number>> = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b, dtype) => (dtype === "int32" ? Math.imul(a, b) : a * b),
  div: (a, b) => a / b,
  neg: (a) => -a,
  abs: (a) => Math.abs(a),
  sqrt: (a) => Math.sqrt(a),
  max: (a, b) => Math.max(a, b),
  min: (a, b) => Math.min(a, b),
  equal: (a, b) => Number(a === b),
  notEqual: (a, b) => Number(a !== b),
  less: (a, b) => Number(a < b),
  lessEqual: (a, b) => Number(a <= b),
  toFloat: (a) => a,
};

const COMMUTATIVE: ReadonlySet<MapOp> = new Set(["add", "mul", "max", "min", "equal", "notEqual"]);

/** Literals go second, so that each rule looks in one place. */
function inCanonicalOrder(op: MapOp, operands: View[]): View[] {
  if (!COMMUTATIVE.has(op)) return operands;
  const rank = ({ node }: View): number => (node.kind === "literal" ? Infinity : node.id);
  return rank(operands[0]!) > rank(operands[1]!) ? operands.toReversed() : operands;
}

const hasExactReciprocal = (value: number): boolean =>
  Math.abs(Math.log2(Math.abs(value))) < 100 && 2 ** Math.round(Math.log2(Math.abs(value))) === Math.abs(value);

/** Identities. A literal zero wins even over NaN and Infinity: it is a gradient that does not exist. */
function rewrite(graph: Graph, op: MapOp, operands: readonly View[]): View | undefined {
  const [a, b, c] = operands as [View, View, View];
  const [left, right] = operands.map(literalOf);
  switch (op) {
    case "add":
      return right === 0 ? a : undefined;
    case "sub":
      if (right === 0) return a;
      return left === 0 ? map(graph, "neg", b) : undefined;
    case "mul":
      if (right === 0) return b;
      if (right === 1) return a;
      return right === -1 ? map(graph, "neg", a) : undefined;
    case "div":
      if (left === 0) return a;
      return right !== undefined && hasExactReciprocal(right) ? map(graph, "mul", a, 1 / right) : undefined;
    case "select":
      if (left !== undefined) return left === 0 ? c : b;
      return keyOf(b) === keyOf(c) ? b : undefined;
    default:
      return undefined;
  }
}

/** An element-wise operation, with broadcasting. */
export function map(graph: Graph, op: MapOp, ...given: readonly Operand[]): View {
  const operandType = given.findLast((operand) => typeof operand !== "number")!.dtype;
  const dtype = RESULT_TYPES[op] ?? operandType;
  const views = given.map((operand) => (typeof operand === "number" ? graph.literal(operand, operandType) : operand));
  const shape = views.reduce<number[]>(
    (joint, view) => tf.backend_util.assertAndGetBroadcastShape(joint, [...view.shape]),
    [],
  );
  if (shape.includes(0)) return graph.literal(0, dtype, shape);
  const operands = inCanonicalOrder(
    op,
    views.map((view) => broadcast(view, shape)),
  );

  const literals = operands.map(literalOf);
  const fold = FOLDS[op];
  if (fold && !literals.includes(undefined))
    return graph.literal(fold(literals[0]!, literals[1]!, dtype), dtype, shape);
  const rewritten = rewrite(graph, op, operands);
  if (rewritten) return rewritten;

  // An axis along which every operand repeats itself is computed once.
  const compact = shape.map((length, axis) => (operands.some(({ strides }) => strides[axis] !== 0) ? length : 1));
  const compacted = operands.map((operand) => ({ ...operand, shape: compact }));
  return broadcast(graph.shared({ kind: "map", op }, compacted, compact, dtype), shape);
}

export function cast(graph: Graph, view: View, dtype: DataType): View {
  if (view.dtype === dtype) return view;
  if (dtype === "bool") return map(graph, "notEqual", view, 0);
  if (dtype === "int32") return map(graph, "toInteger", view);
  return view.dtype === "bool" ? { ...view, dtype } : map(graph, "toFloat", view);
}
