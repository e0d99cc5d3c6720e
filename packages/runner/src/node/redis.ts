import { InputError, ShiftwiseError } from "@shiftwise/core";
import type * as Bull from "bullmq";
import type { Redis } from "ioredis";
import { readAddress } from "./address.js";

export interface QueueAddress {
  /** `redis://[user:password@]host[:port][/database]`, or `rediss://` for TLS. */
  readonly url: string;
  /** Of the worker module. A worker refuses the jobs of any other. */
  readonly version: string;
}

/** A job as BullMQ holds it. */
export interface Ticket {
  readonly version: string;
  /** The runner that waits for it. */
  readonly session: string;
  /** From `toWire`. */
  readonly input: string;
}

export const QUEUE = "shiftwise";
/** A runner renews its keys while it lives, so one that was killed leaves nothing for longer than this. */
export const KEEP_SECONDS = 600;
const CONNECT_MS = 5000;

/** `store` is a hash of the data, by SHA-256, and of the jobs that are still wanted. `inbox` lists notes and results. */
export const keysOf = (session: string): { store: string; inbox: string } => ({
  store: `${QUEUE}:${session}:store`,
  inbox: `${QUEUE}:${session}:inbox`,
});

export const dataLost = (shown: string): Error =>
  new ShiftwiseError(
    "DATA_LOST",
    `Redis at ${shown} has lost a job's data. Check that it was not restarted, and that it evicts no keys.`,
  );

export interface Server {
  readonly bull: typeof Bull;
  /** The address without its user and password. */
  readonly shown: string;
  /** Once connected, a `patient` client waits out any break. Another fails its commands after a few seconds. */
  readonly connect: (patient: boolean) => Promise<Redis>;
  /** Has no cause, since Redis's errors hold their commands, and so the password. */
  readonly unreachable: (error: unknown) => Error;
}

/** A server may quote the login that it refuses, whole or cut short, so only the code of such an answer is kept. */
function reasonOf(error: unknown, password: string): string {
  const { code, message, command } = error as NodeJS.ErrnoException & { command?: { name: string } };
  if (code) return code;
  const mayQuote = /^(auth|hello)$/i.test(command?.name ?? "") || (password !== "" && message.includes(password));
  return mayQuote ? (/^[A-Z]{2,}\b/.exec(message)?.[0] ?? "the connection failed") : message.replace(/\.$/, "");
}

export async function findServer(url: string): Promise<Server> {
  const { shown, options } = readAddress(url);
  const [bull, { Redis }] = await Promise.all([import("bullmq"), import("ioredis")]).catch(
    (cause: NodeJS.ErrnoException) => {
      if (cause.code !== "ERR_MODULE_NOT_FOUND") throw cause;
      throw new InputError("QUEUE_UNAVAILABLE", "A queue needs two more packages. Run: npm install bullmq ioredis", {
        cause,
      });
    },
  );
  function unreachable(error: unknown): Error {
    return new ShiftwiseError(
      "QUEUE_UNREACHABLE",
      `Cannot use Redis at ${shown}: ${reasonOf(error, options.password)}. Check that it is running, and the address and the password.`,
    );
  }
  async function connect(patient: boolean): Promise<Redis> {
    let hasConnected = false;
    const client = new Redis({
      ...options,
      lazyConnect: true,
      connectTimeout: CONNECT_MS,
      maxRetriesPerRequest: patient ? null : 10,
      retryStrategy: () => (hasConnected ? 500 : null),
    });
    let timer: NodeJS.Timeout | undefined;
    // The listener stays: later errors show as failed commands.
    const failure = new Promise<never>((_, reject) => {
      client.on("error", reject);
      timer = setTimeout(() => reject(new Error("it does not answer")), CONNECT_MS);
    });
    try {
      await Promise.race([failure, client.connect()]);
      hasConnected = true;
      return client;
    } catch (error) {
      client.disconnect();
      throw unreachable(error);
    } finally {
      clearTimeout(timer);
    }
  }
  return { bull, shown, connect, unreachable };
}
