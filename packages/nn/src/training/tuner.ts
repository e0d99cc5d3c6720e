import { subkey, tensorKey } from "@shiftwise/backend";
import { deriveKey } from "@shiftwise/core";
import { createProgram } from "@shiftwise/jit";
import { averaged } from "../architecture.js";
import { toStream } from "../data/stream.js";
import type { RunOptions } from "../prediction/readout.js";
import { mapValues, nest, toTensors, within } from "../records.js";
import { shuffledBatches } from "./batches.js";
import { splitForTuning, withoutLabels } from "./held-out.js";
import type { Problem } from "./problem.js";
import { shortfallWarnings } from "./shortfalls.js";
import type { Trainer } from "./trainer.js";

/** How many networks are averaged, and on how many held-out rows of each stream, if it has them. */
const DRAWS = 4;
const ROWS = 384;

export interface Tuner {
  /** Measures the current network on the held-out rows, and lets each tuned term adjust its settings. */
  tune(step: number): Promise<void>;
  dispose(): void;
}

export async function createTuner(problem: Problem, trainer: Trainer, options: RunOptions): Promise<Tuner | undefined> {
  const { architecture, posterior, terms, streams, steps, key } = problem;
  if (!terms.some(({ tuning }) => tuning)) return undefined;
  const size = Math.max(ROWS, ...terms.map(({ tuning, rows = 0 }) => (tuning ? 8 * rows : 0)));
  const heldOut = Object.entries(streams).map(([name, rows]) => {
    const among = splitForTuning(problem, name, rows).heldOut;
    const batches = shuffledBatches(
      withoutLabels(rows),
      Math.min(size, among.length),
      deriveKey(key, "probes", name),
      among,
    );
    return mapValues(batches.at(0), (data, field) => ({ shape: batches.shapes[field]!, data }));
  });

  const example = await trainer.snapshot();
  const program = await createProgram(
    (state, { seed }) => {
      const root = tensorKey(seed!);
      const networks = Array.from({ length: posterior.pointMasses ? 1 : DRAWS }, (_, at) => ({
        draw: posterior.draw(within("posterior", state), subkey(root, "posterior", at)),
        fixed: within("fixed", state),
        key: subkey(root, "network", at),
      }));
      const h = averaged(architecture, networks);
      const rows = heldOut.map((fields) => toStream(toTensors(fields)));
      const measured = terms.flatMap(({ tuning }, at) =>
        Object.entries(nest(`${at}`, tuning?.measure(h, rows, subkey(root, "term", at)) ?? {})),
      );
      return { outputs: Object.fromEntries(measured) };
    },
    {
      state: { ...nest("posterior", example.posterior), ...nest("fixed", example.fixed) },
      inputs: { seed: { shape: [2], dtype: "int32" } },
      // The training step holds the same terms, and has warned already if one cannot be compiled.
      compile: options.compile ?? trainer.compiled,
    },
  );

  // Each warning is given once, and not once for each member of an ensemble.
  const warned = new Set<string>();
  return {
    async tune(step) {
      const snapshot = await trainer.snapshot();
      program.setState({ ...nest("posterior", snapshot.posterior), ...nest("fixed", snapshot.fixed) });
      program.run({ seed: Int32Array.from(deriveKey(key, "tune", step)) });
      const measured = await program.outputs();
      const settings = terms.map(({ tuning }, at) => {
        if (!tuning) return undefined;
        const current = mapValues(tuning.start, (_, name) => snapshot.terms[`${at}/${name}`]!.data[0]!);
        const next = tuning.adjust(current, within(`${at}`, measured), step / steps, step);
        trainer.setTermSettings(at, next);
        return next;
      });
      if (step < steps || !options.onWarning) return;
      for (const warning of await shortfallWarnings(problem, snapshot, heldOut, settings)) {
        if (!warned.has(warning.subject)) options.onWarning({ code: warning.code, message: warning.message });
        warned.add(warning.subject);
      }
    },
    dispose: () => program.dispose(),
  };
}
