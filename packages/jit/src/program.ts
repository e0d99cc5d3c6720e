import type { Tensors } from "@shiftwise/backend";
import type { HostTensor, Warning } from "@shiftwise/core";

/** A pure function that reads no tensor's values. State entries that it leaves out keep their value. */
export type Step = (state: Tensors, inputs: Tensors) => { state?: Tensors; outputs?: Tensors };

export interface InputSpec {
  shape: readonly number[];
  /** @default "float32" */
  dtype?: "float32" | "int32";
}

export interface ProgramOptions {
  /** Initial values, as `Float32Array` or `Int32Array`. They are copied. */
  state?: Readonly<Record<string, HostTensor>>;
  inputs?: Readonly<Record<string, InputSpec>>;
  /** @default true when the active backend is `wasm`, and false otherwise */
  compile?: boolean;
  /** Gets `JIT_FALLBACK` if the step cannot be compiled and runs eagerly, or `NO_SECOND_THREAD` if its thread fails. */
  onWarning?: (warning: Warning) => void;
}

/** A step, bound to its shapes and holding its state. */
export interface Program {
  readonly compiled: boolean;
  /** Time spent tracing and compiling; 0 for an eager program. */
  readonly compileMs: number;
  /** The multiplications and additions in one run's products of two matrices, as compiled; 0 for an eager program. */
  readonly productFlops: number;
  /**
   * One step; reads nothing back. Inputs are copied in. An input left out keeps its value from the last run. `meanwhile` is
   * called after the copy, while a second thread may already be at work. It can refill the inputs, but not use the program.
   */
  run(inputs?: Readonly<Record<string, Float32Array | Int32Array>>, meanwhile?: () => void): void;
  /** Copies of the last run's outputs. Booleans come as 0 and 1 in an `Int32Array`. */
  outputs(): Promise<Record<string, HostTensor>>;
  /** Copies. */
  state(): Promise<Record<string, HostTensor>>;
  /** Replaces all or some entries. */
  setState(state: Readonly<Record<string, HostTensor>>): void;
  dispose(): void;
}
