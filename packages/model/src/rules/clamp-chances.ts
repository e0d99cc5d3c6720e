// Under limits, the chances with the least log loss are the free ones times a common factor, each clamped to its limits.
// The factor is found as by Bitran and Hax (1981): each round fixes the classes on the side that is crossed further.

/** The least and the most of each output. */
export interface Limits {
  readonly min: Float64Array;
  readonly max: Float64Array;
}

/** A class with no chance at all could not be scaled up to take what another gives up. */
const TINY = 1e-300;

/** Clamps one row's chances, in place. They still sum to 1, and none is changed if all are within their limits. */
export function clampChances(chances: Float64Array, { min, max }: Limits): void {
  if (chances.every((chance, at) => chance >= min[at]! && chance <= max[at]!)) return;
  const free = chances.map((chance) => chance + TINY);
  const isFixed = new Uint8Array(chances.length);
  for (;;) {
    const excess = chances.map((chance, at) => Math.min(max[at]!, Math.max(min[at]!, chance)) - chance);
    const side = excess.reduce((sum, each) => sum + each, 0) >= 0 ? 1 : -1;
    const crossed = [...excess.keys()].filter((at) => !isFixed[at] && side * excess[at]! > 0);
    if (crossed.length === 0) return;
    for (const at of crossed) [chances[at], isFixed[at]] = [side > 0 ? min[at]! : max[at]!, 1];
    const left = chances.reduce((rest, chance, at) => (isFixed[at] ? rest - chance : rest), 1);
    const loose = free.reduce((sum, chance, at) => (isFixed[at] ? sum : sum + chance), 0);
    free.forEach((chance, at) => isFixed[at] || (chances[at] = (chance / loose) * Math.max(0, left)));
  }
}
