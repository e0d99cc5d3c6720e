import type { Warning } from "@shiftwise/core";

/** A score, and the band in which it should lie about nine times in ten. */
export interface ExpectedScore {
  readonly metric: "accuracy" | "rmse";
  readonly value: number;
  readonly low: number;
  readonly high: number;
}

export type AlertCause = "a column broke" | "the rule changed" | "inputs moved";

export interface MovedColumn {
  readonly name: string;
  /** How far the move shifts a prediction on average: in the label's unit, or in chances. */
  readonly effect: number;
  /** The largest change in a share of the rows, from 0 to 1. */
  readonly size: number;
  /** The move in words. */
  readonly change: string;
}

export interface Period {
  /** A date such as 2024-01-31, a value of the time column, or the number of the first row, from 1. */
  readonly start: string | number;
  readonly rows: number;
  /** How many of them have a label. */
  readonly labelled: number;
  /** From the inputs alone. */
  readonly expected: ExpectedScore;
  /** The real score. Like the next two, it is null without labels. */
  readonly actual: number | null;
  /** The mean of prediction − label. For classes: the mean chance of `biasedClass`, less its real share. */
  readonly bias: number | null;
  readonly coverage: number | null;
  /** The positive one of two classes, or else the one that is furthest off. */
  readonly biasedClass?: string;
  /** The columns that differ from training's, the largest effect first. */
  readonly shifted: readonly MovedColumn[];
  /** What is wrong, in words, or null. */
  readonly alert: string | null;
  readonly causes: readonly AlertCause[];
}

export interface Monitoring {
  readonly label: string;
  /** The column by which periods are cut, unless rows are counted. */
  readonly time?: string;
  /** A period's length: in the calendar, in the time column's unit, or in rows. */
  readonly every: "day" | "week" | "month" | number;
  /** What intervals or sets aimed at. */
  readonly coverage: number;
  /** Those that have rows, the earliest first. */
  readonly periods: readonly Period[];
  readonly warnings: readonly Warning[];
}
