// What a workbook says about its sheets, which the library that reads their cells does not pass on.
import { type CellFormat, stylesIn } from "./xlsx-formats.js";
import { walkXml } from "./xml.js";

/** The text of one file in the archive, or `""`. */
export type PartReader = (path: string | undefined) => Promise<string>;

export interface SheetEntry {
  readonly path?: string;
  /** `hidden`, or `veryHidden` for one that a spreadsheet's menus cannot show. */
  readonly state: string;
}

export interface Book {
  readonly sheets: readonly SheetEntry[];
  /** The day that a cell's 0 stands for, in days since 1970. */
  readonly epoch: number;
  readonly styles: ReadonlyMap<string, CellFormat>;
}

const EPOCHS = { 1900: -25_569, 1904: -24_107 };

export async function readBook(part: PartReader): Promise<Book> {
  const paths = new Map<string | undefined, string>();
  let stylesPath = "xl/styles.xml";
  walkXml(await part("xl/_rels/workbook.xml.rels"), {
    open(tag, attribute) {
      if (tag !== "Relationship") return;
      const target = attribute("Target") ?? "";
      const path = target.startsWith("/") ? target.slice(1) : `xl/${target}`;
      paths.set(attribute("Id"), path);
      if (attribute("Type")?.endsWith("/styles")) stylesPath = path;
    },
  });
  const sheets: SheetEntry[] = [];
  let from1904 = false;
  walkXml(await part("xl/workbook.xml"), {
    open(tag, attribute) {
      if (tag === "workbookPr") from1904 ||= ["1", "true"].includes(attribute("date1904") ?? "");
      if (tag === "sheet" && attribute("name"))
        sheets.push({ path: paths.get(attribute("id")), state: attribute("state") ?? "visible" });
    },
  });
  return { sheets, epoch: EPOCHS[from1904 ? 1904 : 1900], styles: stylesIn(await part(stylesPath), from1904) };
}
