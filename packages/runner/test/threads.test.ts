import { afterAll, describe, expect, test } from "vitest";
import { inProcess } from "../dist/index.js";
import { onThreads } from "../dist/node/index.js";
import handlers from "./handlers.js";

const worker = new URL("./handlers.js", import.meta.url);
function warm(jobs) {
  const runner = onThreads({ worker, jobs });
  runner.warmUp();
  return runner;
}
const places = async (runner, count, ms) =>
  new Set(await Promise.all(Array.from({ length: count }, () => runner.run({ kind: "where", input: ms }))));
const total = (times, ms = 0) => ({ kind: "total", input: { values: Float64Array.of(1, 2, 3), times, ms } });

describe.each([
  ["in-process", () => inProcess(handlers)],
  ["on threads", () => warm(3)],
])("%s", (_, open) => {
  const runner = open();
  afterAll(() => runner.close());

  test("each job gets its own result and notes", async () => {
    const notes = [];
    const jobs = [1, 2, 3, 4, 5].map((times) =>
      runner.run(total(times, 10 - times), { onNote: () => void notes.push(times) }),
    );
    expect(await Promise.all(jobs)).toEqual([6, 12, 18, 24, 30]);
    expect(notes.sort()).toEqual([1, 2, 3, 4, 5]);
  });

  test("an error keeps its kind and its code, and only a handler's own name is a job", async () => {
    await expect(runner.run({ kind: "refuse" })).rejects.toMatchObject({ name: "InputError", code: "BAD_OPTION" });
    await expect(runner.run({ kind: "toString" })).rejects.toMatchObject({ code: "UNKNOWN_JOB" });
  });

  test("a signal stops a running job, and frees its lane", async () => {
    const stop = new AbortController();
    await expect(runner.run(total(1, 1e6), { signal: stop.signal, onNote: () => stop.abort("enough") })).rejects.toBe(
      "enough",
    );
    expect(await runner.run(total(2))).toBe(12);
  });

  test("closing rejects running, waiting and later jobs", async () => {
    const jobs = Promise.allSettled([1, 2, 3, 4].map(() => runner.run(total(1, 1e6))));
    await runner.close();
    expect((await jobs).map(({ reason }) => reason.code)).toEqual(new Array(4).fill("RUNNER_CLOSED"));
    await expect(runner.run(total(1))).rejects.toMatchObject({ code: "RUNNER_CLOSED" });
  });
});

test("N jobs take the calling thread and N - 1 others", async () => {
  for (const jobs of [1, 3]) {
    const runner = warm(jobs);
    // A thread that is still starting leaves its job to another.
    await expect.poll(async () => (await places(runner, 4, 20)).size, { timeout: 60_000 }).toBe(jobs);
    await runner.close();
  }
});

test("short work starts no thread, and long work does", async () => {
  const [short, long] = [1000, 0].map((afterSeconds) => onThreads({ worker, jobs: 2, afterSeconds }));
  expect((await places(short, 3, 1)).size).toBe(1);
  await places(long, 2, 1);
  await expect.poll(() => long.lanes, { timeout: 60_000 }).toBe(2);
  expect(short.lanes).toBe(1);
  await Promise.all([short.close(), long.close()]);
});

test("a thread that dies fails its job, and is replaced", async () => {
  const runner = warm(2);
  await expect(runner.run({ kind: "crash" })).rejects.toThrow();
  expect(await runner.run(total(1))).toBe(6);
  await runner.close();
});

test.each([0, 1.5, NaN])("%d jobs are refused", (jobs) => expect(() => onThreads({ worker, jobs })).toThrow(/jobs/));
