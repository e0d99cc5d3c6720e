export { checkOption } from "./checks.js";
export { counted } from "./counted.js";
export { type Feature, type HostTensor, type Json, LEAST_PROBABILITY, sizeOf, type Spec } from "./data.js";
export { digestOf } from "./digest.js";
export { InputError, isInputError, isShiftwiseError, ShiftwiseError, type Warning } from "./errors.js";
export { type Cholesky, cholesky, dot, multiply, symmetricEigen, transpose } from "./linear-algebra.js";
export { type FloatArray, type Matrix, type MatrixLike, rowOf, takeRows, toMatrix, toRows } from "./matrix.js";
export { refuseUnknown } from "./options.js";
export { createPauses, type Pauses } from "./pauses.js";
export {
  createKey,
  deriveKey,
  type Key,
  mixBits,
  permutation,
  randomBits,
  type RandomStream,
  randomStream,
  toKey,
} from "./random.js";
export { keyOfDraw, NORMAL_QUANTILE, randomFloats } from "./random-floats.js";
export { decodeSafetensors, encodeSafetensors, type Safetensors } from "./safetensors.js";
export { damagedFile, decodeSealed, encodeSealed, type FileFormat } from "./sealed-file.js";
export {
  type AnyMatrix,
  type AnyMatrixLike,
  denseRows,
  isSparse,
  type SparseMatrix,
  takeAnyRows,
  toAnyMatrix,
  toDense,
  toSparse,
  writeSparseRow,
} from "./sparse.js";
