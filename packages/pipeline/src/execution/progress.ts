/** The share of the progress that goes to trial fits, and of what is left of that, the share that each one takes.
 * Before an update, all that is the `source` share. */
const SHARES = { trials: 0.7, each: 0.15, source: 0.8 };

type Report = (done: number) => void;

export interface Progress {
  /** Gives the callback for one more trial. */
  readonly nextTrial: () => Report;
  readonly last: Report;
  finish(): void;
}

/** One rising figure from fits that may run side by side. The number of trials is not known beforehand. */
export function trackProgress(onProgress?: Report, isUpdated = false): Progress {
  let [trials, shown] = [0, 0];
  function show(share: number, most = isUpdated ? SHARES.source : 1): void {
    const done = share * most;
    if (done > shown) onProgress?.((shown = done));
  }
  return {
    nextTrial() {
      let own = 0;
      return (done) => {
        trials += done - own;
        own = done;
        show(SHARES.trials * (1 - (1 - SHARES.each) ** trials));
      };
    },
    last: (done) => show(SHARES.trials + (1 - SHARES.trials) * done),
    finish: () => show(1, 1),
  };
}
