import { checkOption, InputError } from "@shiftwise/core";
import {
  checkFinite,
  drawDomains,
  fillNormal,
  type GeneratorOptions,
  radians,
  type ShiftedData,
  type Side,
} from "./domains.js";

export interface ConceptShiftOptions extends GeneratorOptions {
  /** 2 or more. @default 2 */
  readonly cols?: number;
  /** How far the boundary between the classes turns. @default 90 */
  readonly degrees?: number;
}

export interface ConceptShiftTruth {
  /** A row's class on one side. */
  rule(row: ArrayLike<number>, side: Side): number;
  /** The share of rows on which the two rules differ, which is the source rule's error on the target. */
  readonly disagreement: number;
}

/** Rows are N(0, I) on both sides, and only the rule turns. Nothing shows this without target labels. */
export function conceptShift(options: ConceptShiftOptions = {}): ShiftedData<ConceptShiftTruth> {
  const { cols = 2, degrees = 90 } = options;
  checkFinite("degrees", degrees);
  if (cols < 2) throw new InputError("BAD_OPTION", `cols is ${cols}. Give 2 or more.`);
  function rule(row: ArrayLike<number>, side: Side): number {
    const angle = side === "source" ? 0 : radians(degrees);
    return Number(Math.cos(angle) * row[0]! + Math.sin(angle) * row[1]! > 0);
  }
  const domains = drawDomains(options, cols, (cells, random, side) => {
    fillNormal(cells, random);
    return rule(cells, side);
  });
  return { ...domains, truth: { rule, disagreement: Math.acos(Math.cos(radians(degrees))) / Math.PI } };
}

export interface RotatedMoonsOptions extends GeneratorOptions {
  /** How far the target turns, anticlockwise. @default 30 */
  readonly degrees?: number;
  /** The standard deviation of the rows about their arcs. @default 0.1 */
  readonly noise?: number;
}

export interface RotatedMoonsTruth {
  readonly degrees: number;
  /** Where a target row lay before it was turned. */
  toSource(row: ArrayLike<number>): [number, number];
}

function turn(row: ArrayLike<number>, degrees: number): [number, number] {
  const [cos, sin] = [Math.cos(radians(degrees)), Math.sin(radians(degrees))];
  return [cos * row[0]! - sin * row[1]!, sin * row[0]! + cos * row[1]!];
}

/** Two interlocking half circles of radius 1, centred on the origin. The target is a fresh sample, turned about it. */
export function rotatedMoons(options: RotatedMoonsOptions = {}): ShiftedData<RotatedMoonsTruth> {
  const { degrees = 30, noise = 0.1 } = options;
  checkFinite("degrees", degrees);
  checkOption("noise", noise, "nonNegative");
  const domains = drawDomains(options, 2, (cells, random, side, row) => {
    const [label, along] = [row % 2, Math.PI * random.uniform()];
    const onArc = [Math.cos(along) - 0.5, Math.sin(along) - 0.25];
    const point = onArc.map((value) => (label === 0 ? value : -value) + noise * random.normal());
    cells.set(side === "source" ? point : turn(point, degrees));
    return label;
  });
  return { ...domains, truth: { degrees, toSource: (row) => turn(row, -degrees) } };
}
