/** How firmly a rule is enforced. */
export interface Firmness {
  /** Multiplies the rule's weight, and divides the share of rows that may break it. @default 1 */
  readonly strength?: number;
  /** The share of rows that may break the rule; for `parity`, the gap between groups. */
  readonly accept?: number;
  /** A fixed τ, in place of a tuned one. */
  readonly tau?: number;
}

/** What a column's cell must be, as written: only the table shows whether that is a number, a date or a category. */
export interface Condition {
  readonly column: string;
  readonly min?: string;
  readonly max?: string;
  readonly in?: readonly string[];
}

/** What a rule says, apart from its kind and its firmness. */
export interface Statement {
  /** Every column that it names. */
  readonly columns: readonly string[];
  /** The region of rows that it applies to. Without any, it applies to all. */
  readonly conditions?: readonly Condition[];
  readonly class?: string;
  /** Categories of the column, from the lowest. */
  readonly order?: readonly string[];
  /** Limits on what the rule is about. */
  readonly min?: number;
  readonly max?: number;
}

/** A rule whose columns and class have been found in the training table. Its columns are as the table spells them. */
export interface BoundRule<Kind extends string = string> extends Omit<Statement, "class">, Firmness {
  readonly kind: Kind;
  readonly strength: number;
  /** The index of the class that the rule is about. */
  readonly output?: number;
  /** True if it is built into the predictors or the output, and not trained as a loss. */
  readonly isExact?: boolean;
  /** The region as monotone rules widen it: a floor for ages 60 to 70 holds past 70 too, if the prediction rises with age. */
  readonly reach?: readonly Condition[];
  /** The standard deviation of a number column, or of a date in days. */
  readonly deviation?: number;
  /** True if no training label breaks a limit on all rows, so that it limits labels and not only their mean. */
  readonly limitsLabels?: boolean;
  /**
   * True if the predictor has an input that marks the rule's region. It can then keep the rule without changing its
   * response to other rows. A rule on one of the region's columns would not see that input change, and so forbids it.
   */
  readonly isInput?: boolean;
  /** As reports show it: `increasing: cement`. */
  readonly label: string;
}

/** True if the user set a rule's firmness in any other way than by a `strength` of 1 or more. */
export const isSoftened = ({ strength, accept, tau }: Pick<BoundRule, "strength" | "accept" | "tau">): boolean =>
  strength < 1 || !!accept || !!tau;

/** How far a model's prediction, averaged over its draws, is from one rule. */
export interface Violation {
  /** How many rows the rule applies to. */
  readonly rows: number;
  /** Their mean loss φ. For `parity`, the largest gap between two groups. */
  readonly mean: number;
  /** The share of them that break the rule. */
  readonly share: number;
}
