import { createKey, type HostTensor, type Matrix, randomFloats, type Safetensors } from "@shiftwise/core";

export const tensor = (values: ArrayLike<number>, shape = [values.length]): HostTensor => ({
  shape,
  data: Float32Array.from(values),
});

export const matrix = (rows: number[][]): Matrix => ({
  rows: rows.length,
  cols: rows[0]!.length,
  data: Float64Array.from(rows.flat()),
});

export const normals = (seed: number, count: number): Float32Array => randomFloats(createKey(seed), count, "normal");

export interface Contents {
  readonly inputs: number;
  readonly hidden?: number[];
  /** Each member's tensors, by `FOLDER/NAME`. */
  readonly members: Record<string, HostTensor>[];
  /** Replaces fields of the description. */
  readonly described?: Record<string, unknown>;
}

/** A file as `modelToSafetensors` writes it: unless `described` says otherwise, an mlp's mode for one amount. */
export function fileOf({ inputs, hidden = [], members, described }: Contents): Safetensors {
  const description = {
    network: { kind: "mlp", hidden, activation: "relu" },
    likelihood: { kind: "gaussian", noise: 1, centre: [0], scale: [1] },
    posterior: { kind: "map" },
    inputs: {
      features: Array.from({ length: inputs }, (_, at) => ({ column: `x${at}`, role: "value" })),
      scales: new Array<number>(inputs).fill(1),
    },
    bayesian: [...hidden, 0].flatMap((_, at) => [`kernel${at}`, `bias${at}`]),
    members: members.length,
    key: [1, 2],
    ...described,
  };
  const tensors = members.flatMap((member, at) =>
    Object.entries(member).map(([path, values]) => [`member${at}/${path}`, values]),
  );
  return { tensors: Object.fromEntries(tensors), metadata: { model: JSON.stringify(description) } };
}

/** A mean-field mlp with random weights. */
export function randomFile(inputs: number, hidden: number[], seed = 0, described = {}): Safetensors {
  const widths = [inputs, ...hidden, 1];
  const size = widths.slice(1).reduce((sum, width, at) => sum + (widths[at]! + 1) * width, 0);
  const member = {
    "posterior/loc": tensor(normals(seed, size).map((weight) => weight / 4)),
    "posterior/scale": tensor(new Float32Array(size).fill(0.05)),
  };
  return fileOf({ inputs, hidden, members: [member], described: { posterior: { kind: "mean-field" }, ...described } });
}
