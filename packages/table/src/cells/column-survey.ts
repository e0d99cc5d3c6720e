import { type StrayCounts, straysAreMistakes } from "./column-type.js";
import type { Column } from "../table/columns.js";
import type { PackedText } from "../table/packed-text.js";
import type { ColumnNotation } from "../table/table.js";
import { holdsBooleans } from "./boolean-column.js";
import { dateValue, spellDate } from "./date.js";
import { ORDERS } from "./date-column.js";
import { DecimalEvidence } from "./decimal-mark.js";
import type { MissingCells } from "./missing.js";
import { naIsCode } from "./na-code.js";
import { spellNumber } from "./number.js";
import { CodeEvidence } from "./padded-codes.js";
import { isSmallFraction } from "./short-decimal.js";

const MOST_SPELLINGS = { values: 1000, words: 200 };

/** Gathers, from a column that comes in parts, what reading it whole would decide. Its memory is bounded. */
export class ColumnSurvey {
  private readonly evidence = new DecimalEvidence();
  private readonly codes = new CodeEvidence();
  /** For each of `ORDERS`: how many dates it fits, of those whose spelling leaves the order open. */
  private readonly fits = ORDERS.map(() => 0);
  private readonly spellings = { values: new Set<string>(), words: new Set<string>() };
  /** The spellings of a missing cell that have two letters. */
  private readonly gaps = new Set<string>();
  private readonly counts = { values: 0, words: 0 };

  constructor(private readonly missing: MissingCells) {}

  add({ text, ends }: PackedText): void {
    // Once a column has shown many measurements, one more such as -12.5 only needs counting.
    const isSettled =
      this.spellings.values.size === MOST_SPELLINGS.values && this.codes.isMeasured && !this.missing.namesNumbers;
    for (let row = 0, start = 0; row < ends.length; start = ends[row++]!) {
      if (isSettled && isSmallFraction(text, start, ends[row]!)) {
        this.evidence.proofs["."]++;
        this.counts.values++;
      } else this.addCell(text.slice(start, ends[row]));
    }
  }

  finish(column: Pick<Column, "table" | "name">): ColumnNotation {
    const { fits, spellings, counts } = this;
    const strays: StrayCounts = {
      count: counts.values,
      strays: counts.words,
      differentWords: () => spellings.words.size,
      differentValues: () => spellings.values.size,
    };
    const cells = [...spellings.words, ...spellings.values];
    return {
      decimal: this.evidence.mark(column.table.notation.likelyDecimal) ?? "unknown",
      dateOrders: ORDERS.filter((_, at) => fits[at] === Math.max(...fits)),
      isCodes: this.codes.areCodes(column.name),
      naIsCode: naIsCode({ ...column, cells: [...cells, ...this.gaps] }, this.missing),
      isText: counts.words > 0 && !straysAreMistakes(strays) && !holdsBooleans({ cells }, this.missing),
    };
  }

  private addCell(cell: string): void {
    const kind = this.counts.words > 0 && this.spellings.words.has(cell) ? "words" : this.weigh(cell);
    if (!kind && cell.length === 2) this.gaps.add(cell);
    if (!kind) return;
    this.counts[kind]++;
    if (this.spellings[kind].size < MOST_SPELLINGS[kind]) this.spellings[kind].add(cell);
  }

  /** Numbers and dates are values. A missing cell is neither those nor a word. */
  private weigh(cell: string): "values" | "words" | undefined {
    const number = spellNumber(cell);
    if (number ? this.missing.isNamed(number) : this.missing.inValues(cell)) return undefined;
    if (number) {
      this.evidence.add(number, 0);
      this.codes.add(cell);
    }
    const date = number ? undefined : spellDate(cell);
    if (date && !date.order) ORDERS.forEach((order, at) => (this.fits[at]! += Number(!isNaN(dateValue(date, order)))));
    return (number ?? date) ? "values" : "words";
  }
}
