import { expect, test } from "vitest";
import { fitLabels, type LabelEncoder, restoreLabels, type Task } from "../src/index.js";
import { codesOf, columnOf, refusal, repeat } from "./support.js";

type Cells = readonly (string | number)[];
const fit = (cells: Cells, task?: Task): LabelEncoder => fitLabels(columnOf(cells), "V", task);
const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

test.each<[Cells, string[], string[]]>([
  [["b", "A", "B ", "c"], ["A", "b", "c"], []],
  [["TRUE", "false", "True"], ["false", "TRUE"], []],
  [["10", "9", "9.0"], ["9", "10"], []],
  [["02", "01", ""], ["01", "02"], []],
  [[-0.5, 1000], ["-0.5", "1000"], []],
  [["None", "Mild", "-", "+"], ["+", "-", "Mild", "None"], []],
  [repeat([10, 2, 1], 2), ["1", "2", "10"], ["TASK_GUESSED"]],
  [[0, 1, 0, 1, "oops"], ["0", "1", "oops"], ["MIXED_COLUMN"]],
  [["EU", "NA", "AS"], ["AS", "EU"], ["LABEL_READ_AS_MISSING"]],
  [["1.1", "1.10", "2"], ["1.1", "2"], ["CLASSES_MERGED"]],
])("%j has the classes %j", (cells, classes, codes) => {
  const labels = fit(cells);
  expect([labels.task, labels.classes, codesOf(labels.warnings)]).toEqual(["classification", classes, codes]);
});

test.each<[Cells, string[]]>([
  [[1, 2, 3], []],
  [repeat([0.5, 1.5, 2.5], 3), []],
  [repeat([1000, 2000, 3000], 3), []],
  [repeat(range(11), 2), []],
  [[...range(20), "None"], []],
  [[1, 1, 2, 2, 3], ["TASK_GUESSED"]],
])("%j is regression", (cells, codes) => {
  const labels = fit(cells);
  expect([labels.task, labels.classes, codesOf(labels.warnings)]).toEqual(["regression", [], codes]);
});

test("a task that is given is obeyed without a warning", () => {
  expect(fit([0, 1], "regression")).toMatchObject({ task: "regression", column: "v", warnings: [] });
  expect(fit(repeat([1, 2, 3], 2), "classification").warnings).toEqual([]);
});

test("NA can be made a class, and stays one", () => {
  const labels = restoreLabels(fitLabels(columnOf(["NA", "EU", ""], { missing: [""] }), "v").spec);
  expect([...labels.encode(columnOf(["NA", "EU", ""]))]).toEqual([1, 0, NaN]);
});

test("classes encode as indices, NaN if missing and -1 if new", () => {
  const labels = restoreLabels(JSON.parse(JSON.stringify(fit(["01", "02"]).spec)));
  expect([...labels.encode(columnOf(["2", "01", "?", "03"]))]).toEqual([1, 0, NaN, -1]);
  expect(["1.0", " 02", "__proto__"].map((label) => labels.classIndex(label))).toEqual([0, 1, undefined]);
});

test("amounts keep their precision, and a word among them is named", () => {
  const labels = restoreLabels(fit([1.5, 2.5, 4]).spec);
  expect([...labels.encode(columnOf([1e9 + 0.25, "", 1e-12]))]).toEqual([1e9 + 0.25, NaN, 1e-12]);
  expect(refusal(() => labels.encode(columnOf([1, "high"])))).toMatch(/BAD_CELL: a.csv, line 3/);
});

test.each<[Cells, RegExp, Task?]>([
  [["a", "A"], /ONE_CLASS.*"a"/],
  [[1, 1], /ONE_CLASS/],
  [[2.5, 2.5], /CONSTANT_LABEL/],
  [[1, 1], /CONSTANT_LABEL/, "regression"],
  [["", "NA"], /EMPTY_LABEL/],
  [["a", "b"], /BAD_CELL.*line 2.*--task classification/, "regression"],
  [[5, 7, 12, "oops"], /BAD_CELL.*line 5/],
  [range(50).map((row) => `id-${row}`), /TOO_MANY_CLASSES/],
  [repeat(range(1001), 3), /TOO_MANY_CLASSES.*--task regression/, "classification"],
  [[0, 1], /BAD_OPTION/, "ranking" as Task],
])("bad labels %#", (cells, message, task) => expect(refusal(() => fit(cells, task))).toMatch(message));

test.each([null, {}, { task: "classification", column: "v", missing: [], classes: ["a", "A"] }])(
  "a damaged spec %j is refused",
  (spec) => expect(refusal(() => restoreLabels(spec))).toMatch(/^DAMAGED_FILE/),
);
