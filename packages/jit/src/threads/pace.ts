// Whether a second thread pays depends on what else runs, and on how far apart the two cores are. Both change during a
// fit, so its steps are timed both ways, in spells.

/** Long enough to hold several of the system's time slices, so that a shared core shows. */
const SPELL_MS = 40;
/** A second core is worth no less than this gain. */
const MOST_TIME_SHARE = 0.9;
/** The most spells in a row of either kind. */
const LONGEST_STAY = 32;

export interface Pace {
  /** Whether the next step is to be shared. */
  readonly shares: boolean;
  /** Takes the time of the last step. */
  record(ms: number): void;
}

/** Yields whether to share a spell, and is given its mean time for a step. */
function* spells(watchIdleness: () => () => boolean): Generator<boolean, never, number> {
  // Stays on two threads start short, since the first steps are slow for other reasons.
  for (let failures = 0, stay = 4; ;) {
    for (let pause = Math.min(LONGEST_STAY, 2 ** (failures / 2)); pause >= 2; pause--) yield false;
    const wasIdle = watchIdleness();
    const alone = yield false;
    let stayed = 0;
    if (wasIdle()) while (stayed < stay && (yield true) < MOST_TIME_SHARE * alone) stayed++;
    if (stayed === stay) stay = Math.min(LONGEST_STAY, 4 * stay);
    failures = stayed > 1 ? 0 : failures + 1;
  }
}

export function createPace(watchIdleness: () => () => boolean): Pace {
  const choices = spells(watchIdleness);
  let [total, steps] = [0, 0];
  const pace = {
    shares: choices.next().value,
    record(ms: number): void {
      total += ms;
      steps++;
      if (total < SPELL_MS) return;
      pace.shares = choices.next(total / steps).value;
      total = steps = 0;
    },
  };
  return pace;
}
