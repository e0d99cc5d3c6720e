import { createRequire } from "node:module";
import type { BackendName } from "../backend-names.js";
import { firstLine, unavailable } from "../unavailable.js";

export const load = createRequire(import.meta.url);

/** The entry file of an optional peer. `install` lists all that the backend needs. */
export function findPeer(name: BackendName, peer: string, install = peer): string {
  try {
    return load.resolve(peer);
  } catch (cause) {
    throw unavailable(name, `needs ${peer}, which is not installed`, `Run \`npm install ${install}\``, cause);
  }
}

export function loadPeer<Loaded>(name: BackendName, peer: string, work: () => Loaded): Loaded {
  try {
    return work();
  } catch (cause) {
    const problem = `needs ${peer}, which is not built or does not load (${firstLine(cause)})`;
    throw unavailable(name, problem, `Run \`npm rebuild ${peer}\``, cause);
  }
}

/** A second copy of TensorFlow.js would take the backend for itself, and warn about each of its kernels. */
export function checkOneCopy(name: BackendName, peer: string, shared: string): void {
  const theirs = loadPeer(name, peer, () => createRequire(load.resolve(peer)).resolve(shared));
  if (theirs !== load.resolve(shared))
    throw unavailable(name, `needs ${peer}, which uses a second copy of ${shared}`, "Run `npm dedupe`");
}
