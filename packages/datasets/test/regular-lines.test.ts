import { expect, test, vi } from "vitest";
import { parseCsv, parseTable, type Table } from "../src/index.js";
import { readInChunks } from "../src/read/chunks.js";
import { RegularLines } from "../src/read/regular-lines.js";
import { RowPacker } from "../src/read/row-packer.js";
import { inMemory } from "../src/read/source.js";

const split = (text: string) => new RegularLines().split(text, ",", text.split("\n").length - 1, 2);

test("regular lines come column by column", () => {
  expect(split("1,a long cell\n-22.5,\n")).toEqual({
    rows: 2,
    width: 2,
    cells: { text: "1-22.5a long cell", ends: Uint32Array.of(1, 6, 17, 17) },
  });
});

test.each(["1,2,3\n4\n", "1,2\n\n", "1,2\n,\n", "1, 2\n", "1\t,2\n", '1,"2"\n', "1,é\n", "1,2"])(
  "%j is not regular",
  (text) => expect(split(text)).toBeUndefined(),
);

// Past the first 50,000 cells, each small piece of a file may be a run.
const LINES = Array.from({ length: 30_000 }, (_, at) => `${at},${(at % 97) / 8},${"words and more ".repeat(2)}${at}\n`);
const withLine = (line: string): string => `id,x,note\n${LINES.toSpliced(27_000, 0, line).join("")}`;
const contentsOf = ({ cells, lines, ...rest }: Table) => ({
  ...rest,
  arrays: [lines.join(), ...cells.flatMap(({ text, ends }) => [text, ends.join()])].join("|"),
});

test.each(["", "1,,a\n", "\n,,\n", "1,2\n", "ID,x,note\n", "x,note,id\n", '1,2,"a\nb"\n', " 1,2,é,\n"])(
  "a long file with the line %j is read in runs as it is row by row",
  async (line) => {
    const [text, addRun] = [withLine(line), vi.spyOn(RowPacker.prototype, "addRun")];
    const outcome = (read: () => Table | Promise<Table>) => Promise.resolve().then(read).then(contentsOf, String);
    const refusing = vi.spyOn(RegularLines.prototype, "split").mockReturnValue(undefined);
    const whole = await outcome(() => parseCsv(text, { name: "a.csv" }));
    refusing.mockRestore();
    expect(addRun).not.toHaveBeenCalled();
    expect(await outcome(() => parseTable(Buffer.from(text), "a.csv"))).toEqual(whole);
    expect(addRun).toHaveBeenCalled();
    addRun.mockRestore();
  },
);

test("runs are cut where a chunk ends", async () => {
  const table = await readInChunks(inMemory(Buffer.from(withLine(""))), "a.csv", {}, { rows: 1000, cells: 2099 });
  const found = [];
  for await (const { rows, lines, cells } of table.chunks()) found.push([rows, lines[0], cells[0].text.slice(-5)]);
  expect(found.slice(-3)).toEqual([
    [700, 28_002, "28699"],
    [700, 28_702, "29399"],
    [600, 29_402, "29999"],
  ]);
});
