import { digestOf } from "@shiftwise/core";
import { openRunner } from "@shiftwise/pipeline/node";

type Runner = Awaited<ReturnType<typeof openRunner>>;

/** Gives `use` a runner that runs each job once, so that fits to one source share their training. Their results do not change. */
export async function withRememberingRunner<Result>(use: (runner: Runner) => Promise<Result>): Promise<Result> {
  const inner = await openRunner({ jobs: 1 });
  const results = new Map<string, unknown>();
  const run: Runner["run"] = async (job, options) => {
    const id = digestOf(job);
    if (!results.has(id)) results.set(id, await inner.run(job, options));
    return results.get(id);
  };
  return use({ lanes: 1, isRemote: false, run, close: () => inner.close() }).finally(() => inner.close());
}
