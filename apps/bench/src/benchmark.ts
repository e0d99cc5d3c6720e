export interface Settings {
  /** The same code at a size that CI can afford. Its figures mean little. */
  readonly quick: boolean;
  /** Scores on rows held out of the training set, and never touches the test set. This is how settings are chosen. */
  readonly validate: boolean;
  readonly seeds?: number;
  readonly log: (line: string) => void;
}

export interface Result {
  readonly metrics: Readonly<Record<string, number>>;
  readonly [detail: string]: unknown;
}

export interface Benchmark {
  readonly name: string;
  readonly summary: string;
  run(settings: Settings): Promise<Result>;
}
