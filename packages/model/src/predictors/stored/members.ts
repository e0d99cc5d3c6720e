import type { HostTensor, Safetensors } from "@shiftwise/core";
import { damaged } from "./fields.js";

/** The tensors of one folder, by their names within it. */
export type Folder = ReadonlyMap<string, HostTensor>;

/** What one training run left, or one state that a sampler kept. */
export interface StoredMember {
  readonly posterior: Folder;
  /** The parameters that have no posterior. */
  readonly fixed: Folder;
  /** The state of the loss terms. */
  readonly terms: Folder;
}

const PATH = /^member(0|[1-9]\d*)\/(posterior|fixed|terms)\/(.*)$/;

export const wrongSizes = (): never => damaged("the tensors are not of the stated sizes");

/** In one pass, so that a file with very many members costs no more than its size. */
export function readMembers({ tensors }: Safetensors, count: number): StoredMember[] {
  const paths = Object.keys(tensors);
  if (count > paths.length) wrongSizes();
  const folder = (): Map<string, HostTensor> => new Map();
  const members = Array.from({ length: count }, () => ({ posterior: folder(), fixed: folder(), terms: folder() }));
  for (const path of paths) {
    const [, at, part, name] = PATH.exec(path) ?? [];
    members[Number(at)]?.[part as keyof StoredMember].set(name!, tensors[path]!);
  }
  return members;
}

/** The finite values of a tensor that must have this shape. A float32 tensor is not copied. */
export function valuesOf(folder: Folder, name: string, shape: readonly number[]): Float32Array {
  const tensor = folder.get(name) ?? damaged(`the tensor "${name}" is missing`);
  const size = shape.reduce((product, length) => product * length, 1);
  if (tensor.data.length !== size || tensor.shape.join() !== shape.join()) wrongSizes();
  const values = tensor.data instanceof Float32Array ? tensor.data : Float32Array.from(tensor.data);
  for (let at = 0; at < size; at++) if (!Number.isFinite(values[at])) damaged("some weights are not numbers");
  return values;
}
