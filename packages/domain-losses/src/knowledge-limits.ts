import { InputError } from "@shiftwise/core";
import { CST, Lexer, Parser } from "yaml";

/** Each limit, with the words for what it counts. */
const LIMITS = {
  characters: [1_000_000, "characters"],
  tokens: [100_000, "words and marks"],
  depth: [20, "levels of nesting"],
  items: [10_000, "items in one list"],
  aliases: [200, "aliases"],
} as const;

/**
 * Reads the text as tokens, and stops at the first limit. To build its values first could overflow the stack, and takes
 * a time that is quadratic in the keys and in the aliases.
 */
export function checkSizes(text: string, source: string): void {
  function check(limit: keyof typeof LIMITS, size: number): void {
    const [most, things] = LIMITS[limit];
    if (size <= most) return;
    const message = `${source} has over ${most.toLocaleString("en-US")} ${things}. Is it the knowledge file?`;
    throw new InputError("TOO_LARGE", message);
  }
  check("characters", text.length);
  const parser = new Parser();
  let [tokens, aliases] = [0, 0];
  for (const token of new Lexer().lex(text)) {
    Array.from(parser.next(token));
    check("tokens", ++tokens);
    check("depth", parser.stack.length);
    for (const open of parser.stack) if (CST.isCollection(open)) check("items", open.items.length);
    if (CST.tokenType(token) === "alias") check("aliases", ++aliases);
  }
}
