import type { Feature, Key, Matrix } from "@shiftwise/core";
import type { Table } from "@shiftwise/table";
import type { BoundRule, Condition, Statement, Violation } from "./rule.js";

/** What a key of a knowledge file's entry may hold, once it is read. */
export interface Fields {
  readonly columns: readonly string[];
  readonly limits: Pick<Statement, "class" | "min" | "max">;
  readonly region: readonly Condition[];
  readonly slope: Pick<Statement, "class" | "min" | "max"> & { readonly column: string };
}

/** What a rule allows along its column, in the label's units or in log-odds, for one standard deviation of it. */
export interface Shape {
  /** Limits on the slope. */
  readonly min?: number;
  readonly max?: number;
  /** 1 if the slope may only rise, and -1 if it may only fall. */
  readonly curvature?: 1 | -1;
}

/** True of a shape that any rising change of the column's scale keeps. */
export const isOnlyMonotone = ({ min = 0, max = 0, curvature }: Shape): boolean => min === 0 && max === 0 && !curvature;

export const allowsFlat = ({ min = 0, max = 0 }: Pick<Shape, "min" | "max">): boolean => min <= 0 && max >= 0;

/** A model's mean prediction as a function of encoded rows. Nothing here has units. */
export interface Response {
  /** `[rows, width]`: chances, or means in standard deviations of the label. */
  means(x: Matrix): Matrix<Float64Array>;
  /** `[rows, width]`: the logarithms of the chances, or those same means. */
  scores(x: Matrix): Matrix;
  /** `[rows]`: one class's log-odds, which do not flatten out near 0 and 1, or those same means. */
  along(x: Matrix, output?: number): Float64Array;
  /** The label's standard deviation, or 1 for classes. */
  readonly scale: number;
  /** A limit from a rule, on the scale of `means`. */
  standardise(limit: number): number;
}

/** The rows on which a rule is checked. It applies to all of them. */
export interface Checked {
  readonly x: Matrix;
  readonly features: readonly Feature[];
  /** From the kind's `marks`. */
  readonly marks?: Float64Array;
  readonly key: Key;
}

type Limits = Pick<BoundRule, "output" | "min" | "max"> & { readonly margin: number };

/** The losses φ of `@shiftwise/domain-losses`, which training passes in, since they need TensorFlow.js. */
export interface Losses<Loss> {
  increasing(column: string, options: Pick<Limits, "output" | "margin"> & Pick<BoundRule, "order">): Loss;
  decreasing(column: string, options: Pick<Limits, "output" | "margin"> & Pick<BoundRule, "order">): Loss;
  convex(column: string, options: Pick<Limits, "output">): Loss;
  concave(column: string, options: Pick<Limits, "output">): Loss;
  slope(column: string, limits: Limits): Loss;
  ignore(columns: readonly string[], options: { form: "probe" }): Loss;
  bounds(limits: Limits): Loss;
  when(region: Record<string, { min: number }>, limits: Limits): Loss;
  parity(marks: string, options: { groups: number[]; output?: number; tolerance: number }): Loss;
}

/** How a rule is trained. */
export interface RuleLoss<Loss> {
  readonly loss: Loss;
  /** In place of the loss's own: the φ up to which a row obeys, and the τ from which tuning starts. */
  readonly tolerance?: number;
  readonly tau?: number;
  /** Tuning aims at this share of the tolerance. @default 1 */
  readonly aim?: number;
  /** The share of rows that may break it, where the rule's `accept` means something else. */
  readonly accept?: number;
  /** Rows for each step, if it needs more than its share of one batch. */
  readonly rows?: number;
}

/** One kind of entry in a knowledge file. Other code knows a kind only by these members. */
export interface RuleKind<Keys extends Record<string, keyof Fields> = Record<string, keyof Fields>> {
  /** The keys of its entry. One of them is the kind's name. */
  readonly keys: Keys;
  /** Whether the entry may have an `order` of categories. Any entry may have a `class`. */
  readonly takesOrder?: true;
  /** What it constrains: how the prediction moves with columns, its value, or its means over groups of rows. */
  readonly about: "slopes" | "limits" | "groups";
  /** For slopes: the constraint that a learner can build in. A rule about slopes without one allows no effect at all. */
  readonly shape?: (rule: BoundRule) => Shape;
  /** True if it is always trained as a loss, and so is measured and never proved. */
  readonly isAlwaysSoft?: true;
  /** An entry may stand for several rules. */
  parse(entry: { readonly [Name in keyof Keys]: Fields[Keys[Name]] }): Statement[];
  /** The rule's label, without its class. */
  describe(rule: Statement): string;
  /** What the rule reads from each row's cells: its group, or 1 in the region. NaN or 0 where it does not apply. */
  marks?(rule: BoundRule, table: Table): Float64Array;
  /** `marks` has those of all the rows that the loss will see. φ is zero only a `margin` inside the rule. */
  loss<Loss>(rule: BoundRule, losses: Losses<Loss>, about: { marks: Float64Array[]; margin: number }): RuleLoss<Loss>;
  /** Measures the same φ on a fitted model, unless these rows cannot show it. */
  check(rule: BoundRule, response: Response, rows: Checked): Omit<Violation, "rows"> | undefined;
}

/** The result of a check that has one φ for each row. */
export function tally(losses: Float64Array, tolerance = 0): Omit<Violation, "rows"> {
  const total = losses.reduce((sum, loss) => sum + loss, 0);
  return { mean: total / losses.length, share: losses.filter((loss) => loss > tolerance).length / losses.length };
}
