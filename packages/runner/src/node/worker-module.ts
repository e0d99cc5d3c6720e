import type { Handlers } from "../runner.js";

export const loadHandlers = async (url: string): Promise<Handlers> =>
  ((await import(url)) as { default: Handlers }).default;
