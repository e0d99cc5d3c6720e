import { tf } from "@shiftwise/backend";
import { InputError, sizeOf } from "@shiftwise/core";
import { CannotCompile } from "../cannot-compile.js";
import { distanceTo } from "../graph/layout.js";
import type { DataType, View } from "../graph/nodes.js";
import { Graph } from "../simplify/graph.js";

const ARRAY_TYPES = { float32: Float32Array, int32: Int32Array, bool: Uint8Array } as const;

/** Each TensorFlow.js op runs in a scope that bears its name. These draw on the host and then call `write`. */
const RANDOM_OP_SCOPE = /^(rand|random[A-Z]\w*|truncatedNormal)__op$/;

export function stockRandomError(op: string): InputError {
  return new InputError(
    "UNKEYED_RANDOM",
    `The step calls tf.${op}, whose draws would be the same at every compiled step. ` +
      "Use normal(key, shape) or uniform(key, shape) from @shiftwise/backend.",
  );
}

export function supportedType(dtype: tf.DataType): DataType {
  if (dtype === "complex64" || dtype === "string") throw new CannotCompile(`it uses a ${dtype} tensor`);
  return dtype;
}

/** The values of a view on a literal or a constant. Nothing else has values while it is traced. */
function valuesOf(view: View): tf.TypedArray {
  const { node } = view;
  const values = new ARRAY_TYPES[view.dtype](sizeOf(view.shape));
  if (node.kind === "literal") return values.fill(node.value);
  if (node.kind === "constant") return values.map((_, at) => node.values[view.offset + distanceTo(view, at)]!);
  throw new InputError(
    "TRACED_VALUE_READ",
    "A tensor computed inside a compiled step has no values to read, and cannot be used outside the step. " +
      "Branch with tf.where, and return what you need to see as an output.",
  );
}

interface Entry {
  readonly view: View;
  readonly graph: Graph;
  references: number;
}

/**
 * A backend whose tensors are views in a graph. A constant that outlives its trace migrates like any other tensor.
 * To extend `KernelBackend` would load TensorFlow.js with this file.
 */
export class TracingBackend implements Partial<tf.KernelBackend> {
  graph = new Graph();
  private readonly entries = new WeakMap<object, Entry>();
  private captured = new WeakMap<object, View>();
  private entryCount = 0;

  /** Starts an empty graph, and lets go of the last. */
  reset(): void {
    this.graph = new Graph();
    this.captured = new WeakMap();
  }

  register(view: View): tf.TensorInfo {
    const dataId = {};
    this.entries.set(dataId, { view, graph: this.graph, references: 1 });
    this.entryCount++;
    return { dataId, shape: [...view.shape], dtype: view.dtype };
  }

  /** A tensor from outside this trace is copied in as a constant, and stays where it is. */
  viewOf({ dataId, shape, dtype }: tf.TensorInfo): View {
    const entry = this.entries.get(dataId);
    if (entry?.graph === this.graph) return entry.view;
    // Tensors of different shapes or types may share their data.
    const known = this.captured.get(dataId);
    if (known?.dtype === dtype && known.shape.join() === shape.join()) return known;
    const type = supportedType(dtype);
    const view = this.graph.constant(tf.engine().readSync(dataId) as tf.TypedArray, shape, type);
    this.captured.set(dataId, view);
    return view;
  }

  write(values: tf.backend_util.BackendValues, shape: number[], dtype: tf.DataType): object {
    for (const { name } of tf.engine().state.scopeStack) {
      const op = RANDOM_OP_SCOPE.exec(name)?.[1];
      if (op) throw stockRandomError(op);
    }
    return this.register(this.graph.constant(values as tf.TypedArray, shape, supportedType(dtype))).dataId;
  }

  readSync(dataId: object): tf.TypedArray {
    return valuesOf(this.entries.get(dataId)!.view);
  }

  read(dataId: object): Promise<tf.TypedArray> {
    return Promise.resolve(this.readSync(dataId));
  }

  refCount(dataId: object): number {
    return this.entries.get(dataId)?.references ?? 0;
  }

  incRef(dataId: object): void {
    const entry = this.entries.get(dataId);
    if (entry) entry.references++;
  }

  disposeData(dataId: object, force = false): boolean {
    const entry = this.entries.get(dataId);
    if (!entry) return true;
    if (--entry.references > 0 && !force) return false;
    this.entryCount--;
    return this.entries.delete(dataId);
  }

  numDataIds(): number {
    return this.entryCount;
  }

  memory(): { unreliable: boolean } {
    return { unreliable: true };
  }

  floatPrecision(): 32 {
    return 32;
  }

  epsilon(): number {
    return tf.KernelBackend.prototype.epsilon.call(this);
  }

  dispose(): void {
    this.reset();
  }
}
