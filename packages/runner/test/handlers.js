import { setTimeout as sleep } from "node:timers/promises";
import { threadId } from "node:worker_threads";
import { InputError } from "@shiftwise/core";

export default {
  echo: (input) => input,
  async total({ values, times, ms = 0 }, { signal, notify }) {
    await notify({ pid: process.pid });
    await sleep(ms, undefined, { signal });
    return times * values.reduce((sum, value) => sum + value, 0);
  },
  where: (ms) => sleep(ms, threadId),
  refuse() {
    throw new InputError("BAD_OPTION", "Give another.");
  },
  crash: () => new Promise(() => setTimeout(() => JSON.parse("uncaught"))),
};
