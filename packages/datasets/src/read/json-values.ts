import { InputError } from "@shiftwise/core";
import { quote } from "@shiftwise/table/reading";

const DEEPEST = 100;
/** Python writes NaN and Infinity bare, and a long identifier would lose digits as a number. */
const NEEDS_QUOTES = /NaN|Infinity|[^\d.]\d{16}/;
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|NaN|-?Infinity|-?\d[\d.eE+-]*/g;

function withQuotes(token: string): string {
  if (token === "NaN") return "null";
  return /^-?(?:Infinity|\d{16,})$/.test(token) ? `"${token}"` : token;
}

/**
 * Finds where each record starts and ends, in text that comes in pieces, and leaves the rest to `JSON.parse`. The records
 * are the objects or lists in one list, or objects that follow one another, as in JSON Lines. A streaming parser such
 * as @streamparser/json would refuse Python's bare NaN, and give no line number with a record or an error.
 */
export class JsonValues {
  /** Whether the file is one list. Unknown until it begins. */
  isList?: boolean;
  /** What may come next, between records. */
  private allowed = "[{";
  private depth = 0;
  private inString = false;
  private escaped = false;
  private line = 1;
  private firstLine = 1;
  private begun = "";

  constructor(
    private readonly name: string,
    private readonly onValue: (value: object, line: number) => void,
  ) {}

  push(text: string): void {
    let start = 0;
    for (let at = 0; at < text.length; at++) {
      const letter = text[at]!;
      if (letter === "\n") {
        if (this.inString) throw this.fault(this.line, "a text in quotes does not end on its line");
        this.line++;
      } else if (this.inString) {
        this.inString = this.escaped || letter !== '"';
        this.escaped = !this.escaped && letter === "\\";
      } else if (this.depth === 0) {
        if (letter.trim() !== "") this.between(letter);
        start = at;
      } else if (letter === '"') this.inString = true;
      else if (letter === "{" || letter === "[") {
        if (++this.depth > DEEPEST) throw this.fault(this.firstLine, `this record is nested over ${DEEPEST} deep`);
      } else if ((letter === "}" || letter === "]") && --this.depth === 0) this.endRecord(text.slice(start, at + 1));
    }
    if (this.depth > 0) this.begun += text.slice(start);
  }

  end(): void {
    if (this.depth > 0) throw this.fault(this.firstLine, "the record that starts here never ends");
    if (this.isList && this.allowed !== "") throw this.fault(this.line, "the file ends before its list does");
  }

  private between(letter: string): void {
    if (!this.allowed.includes(letter)) throw this.fault(this.line, `${quote(letter)} stands outside any record`);
    const opensList = this.isList === undefined && letter === "[";
    this.isList ??= opensList;
    if (opensList || letter === ",") this.allowed = "[{]";
    else if (letter === "]") this.allowed = "";
    else [this.depth, this.firstLine] = [1, this.line];
  }

  private endRecord(rest: string): void {
    const text = this.begun + rest;
    this.begun = "";
    this.allowed = this.isList ? ",]" : "{";
    let value: object;
    try {
      value = JSON.parse(NEEDS_QUOTES.test(text) ? text.replace(TOKEN, withQuotes) : text) as object;
    } catch (error) {
      const why = (error as Error).message.replace(/\s+/g, " ");
      throw this.fault(this.firstLine, `the record that starts here is not JSON (${why})`);
    }
    this.onValue(value, this.firstLine);
  }

  private fault(line: number, problem: string): InputError {
    return new InputError(
      "BAD_JSON",
      `${this.name}, line ${line}: ${problem}. Give a list of objects, or one object on each line.`,
    );
  }
}
