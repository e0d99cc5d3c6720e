/** What boosting minimises. Scores are `[rows, outputs]`, and weights average 1. */
export interface Loss {
  readonly outputs: number;
  /** What each label must be, if not any number. */
  readonly support?: { readonly words: string; readonly has: (label: number) => boolean };
  /** The most that one Newton step may move a score, where the loss is far from a parabola. */
  readonly mostStep?: number;
  /** The best constant scores. */
  start(y: Float64Array, weights: Float64Array): number[];
  /** Fills the `[outputs, rows]` slopes and curvatures of each row's loss, without its weight. */
  derive(scores: Float64Array, y: Float64Array, slopes: Float32Array, curvatures: Float32Array): void;
  /** One row's loss, less any constant. */
  value(scores: Float64Array, y: Float64Array, row: number): number;
  /** From one row's scores to its mean, or to the chance of each class. */
  means(scores: ArrayLike<number>): number[];
}
