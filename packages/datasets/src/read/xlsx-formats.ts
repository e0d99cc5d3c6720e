import { walkXml } from "./xml.js";

/** What a number format says that a cell is: a date, a time of day, a duration, or a code of so many digits. */
export type CellFormat = "date" | "clock" | "duration" | number;

const BUILT_IN = {
  date: [14, 15, 16, 17, 22],
  clock: [18, 19, 20, 21, 32, 33, 45, 47, 75, 76, 78, 80],
  duration: [46, 79],
} as const;

/** Quoted text, escaped letters and padding. */
const LITERALS = /"[^"]*"|[\\_*]./g;

function formatOf(code: string): CellFormat | undefined {
  const section = code.toLowerCase().replace(LITERALS, " ").split(";")[0]!;
  if (/^0{2,}$/.test(section) && !/["\\]/.test(code)) return section.length;
  if (/\[(?:h+|m+|s+)\]/.test(section)) return "duration";
  const fields = section.replace(/\[[^\]]*\]|am\/pm|a\/p|(?<=s)[.,]0+/g, "");
  if (/[0#?]|general/.test(fields)) return undefined;
  // Beside hours or seconds, m is the minute.
  if (/[hs]/.test(fields) && !/[yd]|mmm/.test(fields)) return "clock";
  return /[ymd]/.test(fields) ? "date" : undefined;
}

/** The format of each style that has one of those. Without `allDates`, the built-in dates are left to the library. */
export function stylesIn(xml: string, allDates: boolean): Map<string, CellFormat> {
  const formats = new Map<number, CellFormat | undefined>();
  for (const kind of [...(allDates ? (["date"] as const) : []), "clock", "duration"] as const)
    for (const id of BUILT_IN[kind]) formats.set(id, kind);
  const styles = new Map<string, CellFormat>();
  let [list, count] = ["", 0];
  walkXml(xml, {
    open(tag, attribute) {
      if (tag === "numFmts" || tag === "cellXfs") list = tag;
      if (tag === "numFmt" && list === "numFmts")
        formats.set(Number(attribute("numFmtId")), formatOf(attribute("formatCode") ?? ""));
      if (tag !== "xf" || list !== "cellXfs") return;
      const format = formats.get(Number(attribute("numFmtId")));
      if (format) styles.set(String(count), format);
      count++;
    },
    close: (tag) => void (list = tag === list ? "" : list),
  });
  return styles;
}
