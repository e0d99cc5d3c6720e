import { InputError } from "@shiftwise/core";

/** The parts of a queue's address. The text itself goes no further, since a second parser may read it another way. */
export interface Address {
  /** The address without its user and password. */
  readonly shown: string;
  /** As ioredis takes them. */
  readonly options: {
    readonly host: string;
    readonly port: number;
    readonly db: number;
    readonly username: string;
    readonly password: string;
    readonly tls?: object;
  };
}

const DEFAULT_PORT = 6379;

export function readAddress(url: string): Address {
  const parsed = URL.parse(url);
  const [username, password] = [parsed?.username, parsed?.password].map(decoded);
  // A password with a bare "/", "?" or "#" would be read as part of the host.
  if (
    !parsed?.hostname ||
    username === undefined ||
    password === undefined ||
    !/^rediss?:$/.test(parsed.protocol) ||
    !/^(\/\d*)?$/.test(parsed.pathname + parsed.search + parsed.hash) ||
    // One whose "@" was encoded along with it would become the host's name.
    parsed.hostname.includes("%")
  )
    throw new InputError(
      "BAD_OPTION",
      "The queue's address cannot be read. Write it as redis://[user:password@]host[:port][/database], with the password percent-encoded.",
    );
  return {
    shown: `${parsed.protocol}//${parsed.host}${parsed.pathname}`,
    options: {
      host: parsed.hostname.replace(/^\[|\]$/g, ""),
      port: Number(parsed.port || DEFAULT_PORT),
      db: Number(parsed.pathname.slice(1)),
      username,
      password,
      ...(parsed.protocol === "rediss:" && { tls: {} }),
    },
  };
}

function decoded(text = ""): string | undefined {
  try {
    return decodeURIComponent(text);
  } catch {
    return undefined;
  }
}
