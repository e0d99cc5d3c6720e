/** What is sure of one output along a direction of the inputs, at every row and in every draw. */
export interface Effect {
  /** The least and the most slope. */
  readonly low: number;
  readonly high: number;
  readonly isConvex: boolean;
  readonly isConcave: boolean;
}

/** A move of some features, each by its amount. */
export type Direction = ReadonlyMap<number, number>;

export const straight = (slope: number): Effect => ({ low: slope, high: slope, isConvex: true, isConcave: true });
export const NO_EFFECT = straight(0);
export const ANY_EFFECT: Effect = { low: -Infinity, high: Infinity, isConvex: false, isConcave: false };

export const isNone = ({ low, high }: Effect): boolean => low === 0 && high === 0;

export function times(effect: Effect, factor: number): Effect {
  if (factor === 0) return NO_EFFECT;
  const { low, high, isConvex, isConcave } = effect;
  return factor > 0
    ? { low: factor * low, high: factor * high, isConvex, isConcave }
    : { low: factor * high, high: factor * low, isConvex: isConcave, isConcave: isConvex };
}

export const plus = (first: Effect, second: Effect): Effect => ({
  low: first.low + second.low,
  high: first.high + second.high,
  isConvex: first.isConvex && second.isConvex,
  isConcave: first.isConcave && second.isConcave,
});

/** After any rising function, which keeps only the signs. */
export const signsOf = (effect: Effect): Effect =>
  isNone(effect)
    ? effect
    : { ...ANY_EFFECT, low: effect.low < 0 ? -Infinity : 0, high: effect.high > 0 ? Infinity : 0 };

/** What holds for both. */
export const either = (first: Effect, second: Effect): Effect => ({
  ...plus(first, second),
  low: Math.min(first.low, second.low),
  high: Math.max(first.high, second.high),
});

/** After a function whose slope is 0 or 1, such as a ReLU. */
export const gated = (effect: Effect): Effect =>
  isNone(effect) ? effect : { ...either(effect, NO_EFFECT), isConvex: false, isConcave: false };
