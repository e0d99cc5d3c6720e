const NEEDS_TIDYING = /[^!-~]/;

/** Equal for two texts that differ only in case, stray or invisible spaces, or Unicode form. */
export function fold(text: string): string {
  if (!NEEDS_TIDYING.test(text)) return text.toLowerCase();
  return text
    .normalize("NFKC")
    .replace(/[\u200b\u2060\ufeff]/g, "")
    .replace(/\s+/g, " ")
    .trim()
    .toLowerCase();
}

/** What identifies a category or a class. A full stop after a word is a slip of typing too. */
export function valueKey(text: string): string {
  const folded = fold(text);
  return folded.endsWith(".") ? folded.replace(/(?<=\p{L})\.$/u, "") : folded;
}

/** By code unit, not by locale, so that the order is the same on every machine. */
export function compareText(first: string, second: string): number {
  return first < second ? -1 : Number(first > second);
}
