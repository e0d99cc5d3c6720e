import { strToU8, zipSync } from "fflate";

type Value = string | number | boolean | null;

function cellXml(value: Value, address: string): string {
  if (value === null) return "";
  if (typeof value === "number") return `<c r="${address}"><v>${value}</v></c>`;
  if (typeof value === "boolean") return `<c r="${address}" t="b"><v>${Number(value)}</v></c>`;
  const text = value.replace(/[&<]/g, (letter) => (letter === "&" ? "&amp;" : "&lt;"));
  return `<c r="${address}" t="inlineStr"><is><t>${text}</t></is></c>`;
}

const rowXml = (row: Value[], at: number): string =>
  `<row r="${at + 1}">${row.map((value, place) => cellXml(value, String.fromCharCode(65 + place) + (at + 1))).join("")}</row>`;

/** The least xlsx file with these sheets, each given as its rows or as their XML. `change` edits its files. */
export function workbook(
  sheets: Record<string, Value[][] | string>,
  change?: (files: Record<string, string>) => void,
): Uint8Array {
  const names = Object.keys(sheets);
  const each = (xml: (id: number, name: string) => string): string =>
    names.map((name, at) => xml(at + 1, name)).join("");
  const type = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const files = {
    "xl/workbook.xml": `<workbook xmlns:r="${type}"><sheets>${each((id, name) => `<sheet name="${name}" sheetId="${id}" r:id="r${id}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${each((id) => `<Relationship Id="r${id}" Type="${type}/worksheet" Target="worksheets/${id}.xml"/>`)}</Relationships>`,
  };
  Object.values(sheets).forEach((rows, at) => {
    const xml = typeof rows === "string" ? rows : rows.map(rowXml).join("");
    files[`xl/worksheets/${at + 1}.xml`] = `<worksheet><sheetData>${xml}</sheetData></worksheet>`;
  });
  change?.(files);
  const entries = Object.entries(files).map(([path, xml]) => [path, strToU8(xml)]);
  return zipSync(Object.fromEntries(entries), { mtime: "2024-01-01" });
}
