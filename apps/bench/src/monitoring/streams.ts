// Generated streams of dated rows, whose rule can be changed by one width of their noise.
import type { RandomStream } from "@shiftwise/core";

/** What is added to a row's score, in standard deviations of the noise. Each change has a mean square of 1. */
export const CHANGES = {
  none: () => 0,
  level: () => 1,
  slope: ({ b }: Inputs) => b,
} as const;

type Inputs = Readonly<Record<"a" | "b" | "warmth", number>>;
/** A label for a score. One unit of the score is about one standard deviation of the label's noise. */
type Labeller = (score: number, random: RandomStream) => number | string;

const LOGISTIC_SD = Math.PI / Math.sqrt(3);
const gumbel = (random: RandomStream): number => -Math.log(-Math.log(random.uniform()));

function poisson(mean: number, random: RandomStream): number {
  let count = 0;
  for (let left = mean + Math.log(random.uniform()); left > 0; left += Math.log(random.uniform())) count++;
  return count;
}

export const LABELS: Readonly<Record<string, Labeller>> = {
  normal: (score, random) => 20 + 2 * (score + random.normal()),
  // Student's t with 4 degrees of freedom has a variance of 2.
  heavy: (score, random) => score + random.normal() / Math.sqrt(-Math.log(random.uniform() * random.uniform())),
  skewed: (score, random) => Math.exp(0.4 * (score + random.normal())),
  counts: (score, random) => poisson(Math.max(0.1, 3 + score / 2) ** 2, random),
  twoClasses: (score, random) => (LOGISTIC_SD * (score - 0.5) + gumbel(random) > gumbel(random) ? "yes" : "no"),
  fourClasses(score, random) {
    const utilities = [0, 1, 2, 3].map((at) => LOGISTIC_SD * at * (score - (at - 2) / 2) + gumbel(random));
    return `class ${utilities.indexOf(Math.max(...utilities))}`;
  },
};

const KINDS = ["plain", "plain", "plain", "large", "small", "odd"];

/** Rows of one month, counted from January 2021. `warmth` follows the seasons, and `b` is sometimes blank. */
export function monthOf(
  month: number,
  rows: number,
  label: Labeller,
  change: (inputs: Inputs) => number,
  random: RandomStream,
): Record<string, unknown>[] {
  return Array.from({ length: rows }, () => {
    const [a, b, kind] = [random.normal(), random.normal(), random.integer(KINDS.length)];
    const warmth = Math.sin((Math.PI * month) / 6) + 0.5 * random.normal();
    const score = Math.tanh(a) + 0.4 * b + 0.5 * warmth + 0.3 * Math.max(0, kind - 2) + change({ a, b, warmth });
    return {
      date: new Date(Date.UTC(2021, month, 1 + random.integer(28))).toISOString().slice(0, 10),
      ...{ a, b: random.uniform() < 0.03 ? null : b, warmth, kind: KINDS[kind], idle: random.uniform() },
      y: label(score, random),
    };
  });
}
