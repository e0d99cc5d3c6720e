import os from "node:os";
import workerThreads from "node:worker_threads";
import { normal, tensorKey, tf, useBackend } from "@shiftwise/backend";
import { afterEach, beforeAll, expect, test, vi } from "vitest";
// The built package, since the thread gets a function as text.
import { createProgram, type ProgramOptions, type Step } from "../dist/index.js";
import { useSecondThread } from "../dist/node/index.js";
import { floats } from "./harness.js";

beforeAll(() => useBackend("wasm"));
afterEach(() => {
  useSecondThread("auto");
  vi.restoreAllMocks();
});

/** Products cut along each axis, sums along rows and down columns, keyed noise, and updates in place. */
const step: Step = ({ kernel, wide, cubes }, { x, seed }) => {
  const noisy = kernel.add(normal(tensorKey(seed), kernel.shape).mul(0.1));
  const hidden = x.relu().matMul(noisy).tanh();
  const mixed = hidden.slice([0, 0], [9, 70]).matMul(wide).div(70);
  return {
    state: {
      kernel: kernel.sub(x.matMul(hidden, true).mul(1e-3)),
      wide: wide.mul(0.9).add(mixed.square().sum(0).tanh()).sub(wide.mean(1, true)),
      cubes: tf.matMul(cubes, cubes, false, true).div(40).tanh(),
    },
    outputs: {
      rows: hidden.exp().sum(1),
      most: mixed.max(0),
      all: wide.sum(),
      total: wide.exp().square().sum(),
      gram: wide.matMul(wide, false, true),
    },
  };
};
const options: ProgramOptions = {
  state: { kernel: floats([301, 75], 1, -0.1, 0.1), wide: floats([70, 2051], 2), cubes: floats([5, 37, 37], 3) },
  inputs: { x: { shape: [259, 301] }, seed: { shape: [2], dtype: "int32" } },
};

async function trained(isShared: boolean | "auto", onWarning?: ProgramOptions["onWarning"]) {
  useSecondThread(isShared);
  const program = await createProgram(step, { ...options, onWarning });
  program.run({ x: floats([259, 301], 4).data as Float32Array, seed: Int32Array.of(0, 0) });
  // Time for the thread to start. Until then the caller takes every part.
  if (onWarning && isShared === true) await vi.waitFor(() => expect(onWarning).toHaveBeenCalled(), 10_000);
  else if (isShared) await new Promise((resolve) => setTimeout(resolve, 300));
  // The helper gets anything from no lead to a whole step's.
  const pause = (ms: number) => () => void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
  for (let done = 1; done < 40; done++) program.run({ seed: Int32Array.of(done, 0) }, pause(done % 4));
  const results = Object.values({ ...(await program.state()), ...(await program.outputs()) });
  program.dispose();
  expect(results.every(({ data }) => data.every(Number.isFinite))).toBe(true);
  return Buffer.concat(results.map(({ data }) => new Uint8Array(data.buffer)));
}

function watchThreads() {
  const threads = { started: 0, stopped: 0 };
  const count = (worker: NodeJS.EventEmitter) => (threads.started++, worker.on("exit", () => threads.stopped++));
  process.on("worker", count);
  return Object.assign(threads, { end: () => process.off("worker", count) });
}

test("a second thread changes no bit, and stops with its program", async () => {
  const threads = watchThreads();
  expect((await trained(true)).equals(await trained(false))).toBe(true);
  await vi.waitFor(() => expect(threads).toMatchObject({ started: 1, stopped: 1 }), 10_000);
  threads.end();
});

const { Worker } = workerThreads;
const BROKEN_THREADS = {
  "is refused at once": () => new Worker("not a path"),
  "lacks its script": () => new Worker("./absent-worker.js"),
};

function breakThreads(start: () => workerThreads.Worker) {
  return vi.spyOn(workerThreads, "Worker").mockImplementation(function () {
    return start();
  });
}

test.each(Object.entries(BROKEN_THREADS))("a thread that %s gives one warning and the same bits", async (_, start) => {
  const wanted = await trained(false);
  const onWarning = vi.fn();
  breakThreads(start);
  expect((await trained(true, onWarning)).equals(wanted)).toBe(true);
  expect(onWarning.mock.calls).toMatchObject([[{ code: "NO_SECOND_THREAD" }]]);
});

/** A machine on which every step takes 10 ms, and each core is idle for this share of the time. */
function pretendMachine(cores: number, idle: number): void {
  let now = 0;
  vi.spyOn(performance, "now").mockImplementation(() => (now += 10));
  vi.spyOn(os, "availableParallelism").mockReturnValue(cores);
  vi.spyOn(os, "cpus").mockImplementation(() => {
    const times = { user: now * (1 - idle), nice: 0, sys: 0, irq: 0, idle: now * idle };
    return Array.from({ length: cores }, () => ({ model: "", speed: 0, times }));
  });
}

test.each([
  { cores: 2, idle: 0.5, started: 1 },
  { cores: 2, idle: 0.1, started: 0 },
  { cores: 1, idle: 1, started: 0 },
])("unasked, $cores cores that are $idle idle start $started thread", async ({ cores, idle, started }) => {
  const wanted = await trained(false);
  const threads = watchThreads();
  pretendMachine(cores, idle);
  expect((await trained("auto")).equals(wanted)).toBe(true);
  await new Promise(setImmediate);
  await vi.waitFor(() => expect(threads).toMatchObject({ started, stopped: started }), 10_000);
  threads.end();
});

test("a thread that nobody asked for fails without a warning", async () => {
  const onWarning = vi.fn();
  pretendMachine(2, 0.5);
  const start = breakThreads(BROKEN_THREADS["is refused at once"]);
  await trained("auto", onWarning);
  expect(start).toHaveBeenCalledOnce();
  expect(onWarning).not.toHaveBeenCalled();
});

test("a small step, or one without state, starts no thread", async () => {
  const threads = watchThreads();
  useSecondThread();
  await createProgram(({ w }) => ({ state: { w: w.matMul(w) } }), { state: { w: floats([64, 64]) } });
  await createProgram((_, { w }) => ({ outputs: { w: w.matMul(w) } }), { inputs: { w: { shape: [512, 512] } } });
  await new Promise(setImmediate);
  expect(threads.started).toBe(0);
  threads.end();
});
