import { once } from "node:events";
import { createServer } from "node:net";
import { inspect } from "node:util";
import { findRedis, launch, PASSWORD, startRedis } from "@shiftwise/vitest-config/redis";
import { Redis } from "ioredis";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { onQueue } from "../dist/node/index.js";
import { readAddress } from "../src/node/address.js";

const program = findRedis("the queue's tests");
const values = new Float64Array(100_000).fill(1);
const total = (times, ms = 0) => ({ kind: "total", input: { values, times, ms } });

async function refusal(opening) {
  const error = await opening.then(
    () => expect.unreachable(),
    (thrown) => thrown,
  );
  expect(inspect(error, { depth: 9 })).not.toContain(PASSWORD);
  return error;
}

test.each([
  `http://:${PASSWORD}@127.0.0.1`,
  `redis://:1/${PASSWORD}@127.0.0.1`,
  `redis://:%${PASSWORD}@127.0.0.1`,
  `redis://:%ff${PASSWORD}@127.0.0.1:1`,
  PASSWORD,
])("address %# is refused", async (url) => {
  expect((await refusal(onQueue({ url, version: "1" }))).code).toBe("BAD_OPTION");
});

test("an address is read into its parts, and a password that became the host is refused", () => {
  expect(readAddress("rediss://me:a%40b%2F@[::1]:7/2")).toEqual({
    shown: "rediss://[::1]:7/2",
    options: { host: "::1", port: 7, db: 2, username: "me", password: "a@b/", tls: {} },
  });
  expect(readAddress("redis://127.0.0.1").options).toMatchObject({ port: 6379, db: 0 });
  expect(() => readAddress(`redis://${PASSWORD}%40127.0.0.1`)).toThrow("cannot be read");
});

/** A server on loopback that keeps what it is sent, and hangs up after one answer. */
async function listening(answer = () => "") {
  const received = [];
  const server = createServer((socket) =>
    socket.on("error", () => {}).once("data", (bytes) => (received.push(bytes), socket.end(answer(bytes)))),
  ).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return { received, at: `:${PASSWORD}@127.0.0.1:${server.address().port}` };
}

test.each(["rediss://", "REDISS://", "Rediss://", " rediss://", "red\tiss://"])("%j speaks TLS", async (scheme) => {
  const { received, at } = await listening();
  expect((await refusal(onQueue({ url: scheme + at, version: "1" }))).code).toBe("QUEUE_UNREACHABLE");
  // 22 opens a TLS handshake.
  expect(received.map((bytes) => bytes[0])).toEqual([22]);
  expect(received.join()).not.toContain(PASSWORD);
});

test("a server that quotes the login in its refusal does not show the password", async () => {
  const { at } = await listening((bytes) =>
    `-ERR cannot run ${bytes.toString().replaceAll("\r\n", " ")}\r\n`.repeat(5),
  );
  expect((await refusal(onQueue({ url: `redis://${at}`, version: "1" }))).code).toBe("QUEUE_UNREACHABLE");
});

describe.skipIf(!program)("with Redis", () => {
  let server, redis;
  const workers = [];
  const open = (options?) => onQueue({ url: server.url, version: "1", ...options });
  const leftOver = async () => (await redis.keys("*")).filter((key) => !/^bull:shiftwise:[a-z-]+$/.test(key));
  beforeAll(async () => {
    server = await startRedis(program);
    redis = new Redis(server.url).on("error", () => {});
  });
  afterAll(async () => {
    redis.disconnect();
    await Promise.all([server.stop(), ...workers.map((worker) => worker.kill())]);
  });

  test("a wrong password and a queue without workers are told apart", async () => {
    expect((await refusal(open({ url: server.url.replace("@", "x@") }))).message).toMatch(/127.0.0.1:\d+: WRONGPASS/);
    expect((await refusal(open({ waitSeconds: 0 }))).code).toBe("NO_WORKERS");
  });

  test("spaces around an address, and a scheme in capitals, change nothing", async () => {
    for (const url of [` ${server.url}`, `${server.url} \n`, server.url.replace("redis", "REDIS")])
      expect((await refusal(open({ url, waitSeconds: 0 }))).code).toBe("NO_WORKERS");
  });

  test("data is sent once for all jobs, and nothing is left afterwards", async () => {
    workers.push(...[0, 1].map(() => launch(process.execPath, [`${import.meta.dirname}/serve.js`, server.url])));
    await Promise.all(workers.map((worker) => worker.says(/Serving/)));
    const received = async () => Number(/total_net_input_bytes:(\d+)/.exec(await redis.info("stats"))[1]);
    const [runner, before] = [await open(), await received()];
    expect(runner.lanes).toBe(2);
    expect(await Promise.all([1, 2, 3, 4].map((times) => runner.run(total(times))))).toEqual([1e5, 2e5, 3e5, 4e5]);
    expect(((await received()) - before) / values.byteLength).toBeLessThan(1.9);
    await expect(runner.run({ kind: "refuse" })).rejects.toMatchObject({ name: "InputError", code: "BAD_OPTION" });
    await runner.close();
    await expect.poll(leftOver, { timeout: 10_000 }).toEqual([]);
  });

  test("closing withdraws the jobs that run and those that wait", async () => {
    const runner = await open();
    const jobs = Promise.allSettled(
      [1, 2, 3].map(() => runner.run(total(1, 1e6), { onNote: () => void runner.close() })),
    );
    expect((await jobs).map(({ reason }) => reason.code)).toEqual(new Array(3).fill("RUNNER_CLOSED"));
    await expect.poll(leftOver, { timeout: 10_000 }).toEqual([]);
  });

  test("workers on another database are not counted", async () => {
    expect((await refusal(open({ url: `${server.url}/1`, waitSeconds: 0 }))).code).toBe("NO_WORKERS");
  });

  test("a job of another version is refused", async () => {
    const runner = await open({ version: "2" });
    expect((await refusal(runner.run(total(1)))).message).toContain("has version 1, and refuses a job of version 2");
    await runner.close();
  });

  test("a job that always kills its thread is given up", async () => {
    const runner = await open();
    expect((await refusal(runner.run({ kind: "crash" }))).code).toBe("JOB_LOST");
    await runner.close();
  });

  test("a server that forgets a job does not leave it waiting", async () => {
    const runner = await open();
    const forget = async () => void (await redis.del(await redis.keys("shiftwise:*:store")));
    expect((await refusal(runner.run(total(1, 1e6), { onNote: forget }))).code).toBe("DATA_LOST");
    await runner.close();
  });

  test("the job of a killed worker goes to the other, and with none left the wait ends", async () => {
    const runner = await open({ waitSeconds: 0.05 });
    const pids = [];
    const killing =
      (most) =>
      ({ pid }) =>
        void (pids.push(pid) <= most && workers.find(({ child }) => child.pid === pid).kill());
    expect(await runner.run(total(2, 1500), { onNote: killing(1) })).toBe(2e5);
    expect(new Set(pids).size).toBe(2);
    expect((await refusal(runner.run(total(2, 1e6), { onNote: killing(Infinity) }))).code).toBe("NO_WORKERS");
    await runner.close();
  });

  test("a server that freezes in mid-job ends the wait, and a busy caller does not", async () => {
    const worker = launch(process.execPath, [`${import.meta.dirname}/serve.js`, server.url]);
    workers.push(worker);
    await worker.says(/Serving/);
    const runner = await open({ silenceSeconds: 2 });
    const block = () => void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2100);
    expect(await runner.run(total(1, 300), { onNote: block })).toBe(1e5);
    const error = await refusal(runner.run(total(1, 1e6), { onNote: () => void server.signal("SIGSTOP") }));
    expect(error.code).toBe("QUEUE_UNREACHABLE");
    expect(error.message).toMatch(/127.0.0.1:\d+: it has not answered for 2 s/);
    await runner.close();
  });

  test("a server that has stopped is named without its password", async () => {
    await server.stop();
    expect((await refusal(open())).message).toMatch(/^Cannot use Redis at redis:\/\/127.0.0.1:\d+: ECONNREFUSED/);
  });
});
