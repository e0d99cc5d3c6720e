/** The share of the progress that goes to trial fits, and of what is left of that, the share that each one takes. */
const SHARES = { trials: 0.7, each: 0.15 };

type Report = (done: number) => void;

export interface Progress {
  /** Gives the callback for one more trial. */
  readonly nextTrial: () => Report;
  readonly last: Report;
}

/** One rising figure from fits that may run side by side. The number of trials is not known beforehand. */
export function trackProgress(onProgress?: Report): Progress {
  let [trials, shown] = [0, 0];
  function show(done: number): void {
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
  };
}
