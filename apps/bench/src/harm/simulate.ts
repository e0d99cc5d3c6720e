import { createKey, deriveKey, dot, type RandomStream, randomStream } from "@shiftwise/core";
import { mean, spread } from "../statistics.js";

export const CAUSES = ["real move", "label shift", "offset", "none"] as const;
const SHAPES = ["normal", "skewed", "clustered", "discrete", "mixed"] as const;
const MOVES = ["translated", "tilted", "narrowed", "cut off"] as const;
const COLUMNS = [1, 2, 3, 5, 10, 20];
const ROWS = [300, 600, 1000];
const FRESH_ROWS = 2000;

/** What one simulated shift is like. */
export interface Scenario {
  readonly cause: (typeof CAUSES)[number];
  readonly shape: (typeof SHAPES)[number];
  readonly columns: number;
  /** Of the source, and of the unlabelled target. */
  readonly rows: number;
  readonly isLarge: boolean;
  /** 0 for an amount. */
  readonly classes: number;
  /** For a real move. */
  readonly move?: (typeof MOVES)[number];
  /** For a label shift: between neighbouring classes' centres, in standard deviations. */
  readonly separation?: number;
}

export type Row = Record<string, number | string>;

export interface Simulated {
  readonly scenario: Scenario;
  readonly source: Row[];
  /** Without labels. */
  readonly target: Row[];
  /** Other rows of the target, with labels. */
  readonly fresh: Row[];
}

type Draw = (isTarget: boolean) => { readonly x: readonly number[]; readonly y: number };

const pick = <Item>(items: readonly Item[], random: RandomStream): Item => items[random.integer(items.length)]!;
const times = <Item>(count: number, make: (at: number) => Item): Item[] =>
  Array.from({ length: count }, (_, at) => make(at));
const unit = (values: number[]): number[] => values.map((value) => value / Math.hypot(...values));

/** Each gives a column of about unit spread from a standard normal value. */
const RESHAPE = {
  normal: (value: number) => value,
  skewed: (value: number) => Math.exp(0.7 * value) - 1.3,
  clustered: (value: number, random: RandomStream) => 0.4 * value + (value + 0.5 * random.normal() > 0 ? 0.7 : -0.7),
  discrete: (value: number) => Math.round(value),
};

/** Draws a row of correlated columns, about a centre that is given on the normal scale. */
function population({ shape, columns }: Scenario, random: RandomStream): (centre?: readonly number[]) => number[] {
  const shapes = times(columns, () => (shape === "mixed" ? pick(Object.values(RESHAPE), random) : RESHAPE[shape]));
  const loading = pick([0, 0.4, 0.7], random);
  return (centre) => {
    const common = loading * random.normal();
    return shapes.map((reshape, at) =>
      reshape((centre?.[at] ?? 0) + common + Math.sqrt(1 - loading ** 2) * random.normal(), random),
    );
  };
}

function drawClass(odds: readonly number[], random: RandomStream): number {
  let left = random.uniform() * odds.reduce((sum, each) => sum + each, 0);
  return Math.max(
    0,
    odds.findIndex((each) => (left -= each) < 0),
  );
}

/** The class comes first, and decides the columns. */
function labelShift(scenario: Scenario, random: RandomStream): Draw {
  const { classes, columns, separation, isLarge } = scenario;
  const draw = population(scenario, random);
  const direction = unit(times(columns, () => random.normal()));
  const centres = times(classes, (at) => direction.map((part) => part * separation! * (at - (classes - 1) / 2)));
  const source = times(classes, () => 1 + random.uniform());
  const grown = random.integer(classes);
  const target = source.map((share, at) => share * (at === grown ? (isLarge ? 8 : 2.5) : 1));
  return (isTarget) => {
    const y = drawClass(isTarget ? target : source, random);
    return { x: draw(centres[y]), y };
  };
}

/** The columns come first, and the label follows them by a rule that never changes. */
function sameRule(scenario: Scenario, random: RandomStream): Draw {
  const { cause, move, classes, columns, isLarge, shape } = scenario;
  const draw = population(scenario, random);
  const slopes = unit(times(columns, (at) => random.normal() / (1 + at / 3)));
  const curve = pick([0, 0, 0.4], random);
  const signal = (x: readonly number[]): number =>
    dot(slopes, x) + curve * (Math.sin(2 * x[0]!) + x[0]! * x[columns - 1]!);
  const sharpness = pick([1, 2, 4], random);
  const labelOf = (x: readonly number[]): number =>
    classes === 0
      ? sharpness * signal(x) + random.normal()
      : drawClass(
          times(classes, (at) => Math.exp(sharpness * signal(x) * at - (at === 1 ? 0 : 0.3))),
          random,
        );

  // A move along the rule is the one that passes most easily for a label shift.
  const moved = 1 + random.integer(columns);
  const direction = random.uniform() < 0.5 ? slopes : unit(times(columns, (at) => (at < moved ? random.normal() : 0)));
  const length = isLarge ? 1.2 + 1.3 * random.uniform() : 0.3 + 0.4 * random.uniform();
  const steps = direction.map((part) => (shape === "discrete" ? Math.round(1.5 * length * part) : length * part));
  const places = times(500, () => dot(direction, draw()));
  const [centre, sd] = [mean(places), spread(places)];
  const edge = places.toSorted((first, second) => first - second)[isLarge ? 350 : 125]!;
  const chanceOfKeeping = {
    translated: () => 1,
    tilted: (place: number) => Math.exp(0.7 * length * ((place - centre) / sd - 2.5)),
    narrowed: (place: number) => Math.exp(-0.25 * ((place - centre) / sd - 2 * length) ** 2),
    "cut off": (place: number) => Number(place >= edge),
  };
  function drawMoved(): number[] {
    for (;;) {
      const x = draw();
      if (random.uniform() < chanceOfKeeping[move!](dot(direction, x))) return x;
    }
  }
  const translate = (x: readonly number[]): number[] => x.map((value, at) => value + steps[at]!);
  return (isTarget) => {
    const x = !isTarget || !move ? draw() : move === "translated" ? translate(draw()) : drawMoved();
    return { x: isTarget && cause === "offset" ? translate(x) : x, y: labelOf(x) };
  };
}

/** Of every ten shifts: four real moves, three label shifts, two offsets and one with no shift. */
const CAUSE_BY_PLACE = [0, 1, 2, 0, 1, 3, 0, 1, 2, 0];

/** The shift with this number. */
export function simulateShift(seed: number): Simulated {
  const random = randomStream(deriveKey(createKey(seed), "harm"));
  const cause = CAUSES[CAUSE_BY_PLACE[seed % CAUSE_BY_PLACE.length]!]!;
  const scenario: Scenario = {
    cause,
    shape: pick(SHAPES, random),
    columns: pick(COLUMNS, random),
    rows: pick(ROWS, random),
    isLarge: random.uniform() < 0.5,
    classes: pick(cause === "label shift" ? [2, 2, 3] : [0, 0, 2, 2, 3], random),
    ...(cause === "real move" && { move: pick(MOVES, random) }),
    ...(cause === "label shift" && { separation: pick([1, 2, 3, 4], random) }),
  };
  const draw = (cause === "label shift" ? labelShift : sameRule)(scenario, random);
  const rows = (count: number, isTarget: boolean): Row[] =>
    times(count, () => {
      const { x, y } = draw(isTarget);
      const cells = x.map((value, at): [string, number] => [`x${at + 1}`, Number(value.toFixed(3))]);
      return { ...Object.fromEntries(cells), y: scenario.classes > 0 ? `class ${y}` : y };
    });
  return {
    scenario,
    source: rows(scenario.rows, false),
    target: rows(scenario.rows, true).map(({ y, ...inputs }) => inputs),
    fresh: rows(FRESH_ROWS, true),
  };
}
