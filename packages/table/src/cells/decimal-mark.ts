import type { DecimalMark, Notation } from "../table/table.js";
import { spellNumber, type SpelledNumber } from "./number.js";

/** What a run of numbers shows about its decimal mark. */
export class DecimalEvidence {
  /** How many numbers can be read with only this mark, as `12.5` and `1.234,5` can. */
  readonly proofs = { ".": 0, ",": 0 };
  /** How many have the form `1.234` or `1,234`, by the mark that they hold. */
  readonly doubts = { ".": 0, ",": 0 };
  firstDoubtRow = -1;
  /** Whether some unambiguous number is in the thousands, which makes it likely that the ambiguous ones are too. */
  private provesThousands = false;

  add(number: SpelledNumber, row: number): void {
    const { ".": point, ",": comma } = number;
    if (point === comma) return;
    if (Number.isNaN(point) || Number.isNaN(comma)) {
      const mark = Number.isNaN(comma) ? "." : ",";
      this.proofs[mark]++;
      this.provesThousands ||= Math.abs(number[mark]) >= 1000;
    } else {
      this.doubts[Math.abs(point) < Math.abs(comma) ? "." : ","]++;
      if (this.firstDoubtRow < 0) this.firstDoubtRow = row;
    }
  }

  /** The column's decimal mark, or `undefined` where a guess could be wrong by a factor of 1,000. */
  mark(likely: Notation["likelyDecimal"] = {}): DecimalMark | undefined {
    const { proofs, doubts } = this;
    if (proofs["."] + proofs[","] > 0) {
      const [mark, other] = proofs[","] > proofs["."] ? ([",", "."] as const) : ([".", ","] as const);
      // One mistyped "1,5" must not turn a column of "1.234" into thousands.
      const outweighed = doubts[other] > proofs[mark] && !this.provesThousands;
      return outweighed ? undefined : mark;
    }
    if (doubts["."] > 0 && doubts[","] > 0) return undefined;
    if (doubts[","] > 0) return likely[","];
    return doubts["."] > 0 ? likely["."] : ".";
  }
}

/** How to read `1.234` and `1,234` in a column of nothing else, judged by cells of each column and the delimiter. */
export function likelyDecimals(samples: readonly (readonly string[])[], delimiter?: string): Notation["likelyDecimal"] {
  const evidence = new DecimalEvidence();
  for (const cells of samples) {
    const numbers = cells.flatMap((cell) => spellNumber(cell) ?? []);
    // Among text, what looks like a number may be a version or a network address.
    if (2 * numbers.length > cells.length) numbers.forEach((number, row) => evidence.add(number, row));
  }
  const { ".": points, ",": commas } = evidence.proofs;
  // Semicolons separate cells where the comma is decimal, so there "1.234" is in doubt and elsewhere it is not.
  const europeanLayout = delimiter === ";";
  if (commas === 0 && points === 0) return europeanLayout ? {} : { ".": "." };
  if (commas === 0) return { ".": ".", ",": "." };
  // In a comma-separated file a quoted "1,2" may be a list, which is too little to make thousands of "1.234".
  if (points === 0) return delimiter === "," ? { ",": "," } : { ".": ",", ",": "," };
  return points > commas && !europeanLayout ? { ".": "." } : {};
}
