import { createLanes } from "./lanes.js";
import { handle, type Handlers, type Runner } from "./runner.js";

/** Runs jobs here, one after another, and copies nothing. */
export function inProcess(handlers: Handlers): Runner {
  const lanes = createLanes((job, options = {}) => handle(handlers, job, options));
  return {
    lanes: 1,
    isRemote: false,
    run: (job, options) => lanes.run(job, options),
    close: () => Promise.resolve(lanes.close()),
  };
}
