/** The range of a number column in training, as the encoder scales it and with any offset taken off. */
export interface ColumnRange {
  readonly feature: number;
  readonly range: readonly [number, number];
  /** For a counter of time that the target carried on: how far it may go before it is outside. */
  readonly until?: number;
  /** A value that lies a whole margin below or above the range is far outside. */
  readonly margins: readonly [number, number];
}

/** What training saw of each column. */
export interface ColumnStats {
  readonly ranges: readonly ColumnRange[];
  /** How many rows, and what share of them, set each feature that flags a missing cell. */
  readonly blanks: readonly { readonly flag: number; readonly rows: number; readonly share: number }[];
  /** The feature that holds the time, and the value from which rows age: training's last, or the middle of the latest labels. */
  readonly time?: { readonly feature: number; readonly end: number };
}
