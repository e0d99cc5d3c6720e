import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { InputError } from "@shiftwise/core";
import type { Benchmark } from "../benchmark.js";
import { runPeer } from "../python-peer.js";
import { mean } from "../statistics.js";
import { RECIPE } from "./decoy-mnist.js";

/** `decoy-mnist`'s `priorOnly` arm, with half its epochs. */
const FULL = { ...RECIPE, width: 50, epochs: 15, trainRows: 60_000, testRows: 10_000, seed: 1 };
const QUICK = { ...FULL, priorSteps: 20, epochs: 2, trainRows: 2000, testRows: 200 };
export type Recipe = typeof FULL;

/** What each side prints. */
export interface Outcome {
  readonly accuracy: number;
  readonly megabytes: number;
}

type Run = Outcome & { readonly seconds: number };

function timed(side: () => Outcome | undefined): Run[] {
  const start = performance.now();
  const outcome = side();
  return outcome ? [{ ...outcome, seconds: (performance.now() - start) / 1000 }] : [];
}

function runOwn(recipe: string): Outcome {
  const script = fileURLToPath(new URL("decoy-process.js", import.meta.url));
  const { status, stdout, stderr } = spawnSync(process.execPath, [script, recipe], { encoding: "utf8" });
  if (status === 0) return JSON.parse(stdout) as Outcome;
  throw status === 2 ? new InputError("BAD_DATA", stderr.trim()) : new Error(stderr);
}

function meansOf(runs: readonly Run[]): Run {
  const of = (field: keyof Run): number => mean(runs.map((run) => run[field]));
  return { seconds: of("seconds"), accuracy: of("accuracy"), megabytes: of("megabytes") };
}

export const endToEnd: Benchmark = {
  name: "end-to-end",
  summary: "Decoy MNIST from process start to test accuracy, beside the same two stages in Pyro",
  run({ quick, validate, seeds = 1, log }) {
    if (validate)
      throw new InputError("BAD_OPTION", "end-to-end has no settings of its own. Run decoy-mnist --validate.");
    const recipe = quick ? QUICK : FULL;
    const runs = { shiftwise: [] as Run[], pyro: [] as Run[] };
    for (let seed = 1; seed <= seeds; seed++) {
      const given = JSON.stringify({ ...recipe, seed });
      runs.shiftwise.push(...timed(() => runOwn(given)));
      runs.pyro.push(...timed(() => runPeer("decoy_mnist.py", [given], log)));
    }
    const [own, pyro] = [meansOf(runs.shiftwise), meansOf(runs.pyro)];
    const beside = runs.pyro.length > 0 && {
      speedUp: pyro.seconds / own.seconds,
      pyroSeconds: pyro.seconds,
      pyroAccuracy: pyro.accuracy,
      pyroMegabytes: pyro.megabytes,
    };
    return Promise.resolve({ metrics: { ...own, ...beside }, runs, recipe });
  },
};
