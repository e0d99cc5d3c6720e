import { type Tensor, type Tensors, tf } from "@shiftwise/backend";
import type { HostTensor } from "@shiftwise/core";

/** Named tensors as plain memory. */
export type Arrays = Readonly<Record<string, HostTensor>>;

type Named<Value> = Readonly<Record<string, Value>>;

export function mapValues<From, To>(record: Named<From>, map: (value: From, name: string) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, map(value, name)]));
}

/** Prefixes each name with `folder/`, so that several records can share one flat state. */
export function nest<Value>(folder: string, record: Named<Value>): Record<string, Value> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [`${folder}/${name}`, value]));
}

/** The inverse of `nest`. */
export function within<Value>(folder: string, record: Named<Value>): Record<string, Value> {
  const inside = Object.entries(record).filter(([name]) => name.startsWith(`${folder}/`));
  return Object.fromEntries(inside.map(([name, value]) => [name.slice(folder.length + 1), value]));
}

export function toTensors(arrays: Arrays): Tensors {
  return mapValues(arrays, ({ shape, data }) => tf.tensor(Float32Array.from(data), [...shape]));
}

/** Runs `compute` eagerly, reads its results back and frees every tensor that it made. */
export async function readBack(compute: () => Tensors): Promise<Arrays> {
  // Clones, so that a result which the caller owns survives.
  const results = tf.tidy(() => mapValues(compute(), (tensor: Tensor) => tensor.clone()));
  try {
    const read = Object.entries(results).map(async ([name, tensor]): Promise<[string, HostTensor]> => {
      return [name, { shape: tensor.shape, data: Float32Array.from(await tensor.data()) }];
    });
    return Object.fromEntries(await Promise.all(read));
  } finally {
    tf.dispose(results);
  }
}
