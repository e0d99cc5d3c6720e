import { mean, spread } from "./statistics.js";

export interface OverSeeds<Name extends string> {
  readonly mean: Readonly<Record<Name, number>>;
  readonly spread: Readonly<Record<Name, number>>;
}

/** Runs seeds 1 to `seeds`, and gives each figure's mean and standard deviation. */
export async function overSeeds<Name extends string>(
  seeds: number,
  run: (seed: number) => Promise<Readonly<Record<Name, number>>>,
): Promise<OverSeeds<Name>> {
  const runs: Record<Name, number>[] = [];
  for (let seed = 1; seed <= seeds; seed++) runs.push(await run(seed));
  const each = (summary: (values: number[]) => number): Record<Name, number> => {
    const names = Object.keys(runs[0]!) as Name[];
    return Object.fromEntries(names.map((name) => [name, summary(runs.map((figures) => figures[name]))])) as Record<
      Name,
      number
    >;
  };
  return { mean: each(mean), spread: each(spread) };
}
