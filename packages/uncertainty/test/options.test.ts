import { expect, test } from "vitest";
import * as u from "../src/index.js";

const chances = [
  [0.7, 0.3],
  [0.4, 0.6],
];
const labels = [0, 1];
const base = { lower: [0, 0], upper: [1, 1] };
const mixture = { means: [[0, 1]], sds: [[1, 1]] };
const signals = { entropy: [1, 2, 3] };

test.each<[string, unknown, string, (options: never) => unknown]>([
  [
    "conformalIntervals",
    0.5,
    "{ coverage: 0.5 }",
    (o) => u.conformalIntervals(u.calibrateIntervals(base, labels), base, o),
  ],
  ["conformalSets", 0.5, "{ coverage: 0.5 }", (o) => u.conformalSets(u.calibrateSets(chances, labels), chances, o)],
  ["conformalThresholds", 0.5, "{ coverage: 0.5 }", (o) => u.conformalThresholds(u.calibrateScores([1]), o)],
  ["calibrateIntervals", 0.5, "{ coverage: 0.5 } to conformalIntervals", (o) => u.calibrateIntervals(base, labels, o)],
  ["calibrateScores", [1, 2], "{ weights: […] }", (o) => u.calibrateScores([1, 2], o)],
  ["calibrateSets", "adaptive", '{ score: "adaptive" }', (o) => u.calibrateSets(chances, labels, o)],
  ["fitDetector", 0.2, "{ falseAlarmRate: 0.2 }", (o) => u.fitDetector(signals, o)],
  ["restoreDetector", 0.2, "{ falseAlarmRate: 0.2 }", (o) => u.restoreDetector(signals, o)],
  ["topLabelCalibrationError", 5, "{ bins: 5 }", (o) => u.topLabelCalibrationError(chances, labels, o)],
  ["intervalReliability", 4, "{ levels: 4 }", (o) => u.intervalReliability(mixture, labels, o)],
  ["selectBatch", 2, "{ count: 2 }", (o) => u.selectBatch([1, 2], o)],
  ["credibleInterval", { coverage: 0.5 }, "Give 0.5 as", (o) => u.credibleInterval(mixture, o)],
  ["credibleSets", { coverage: 0.5 }, "Give 0.5 as", (o) => u.credibleSets(chances, o)],
  ["intervalScore", { coverage: 0.5 }, "Give 0.5 as", (o) => u.intervalScore(base, labels, o)],
])("%s refuses %j and shows the right argument", (_, given, mend, call) => {
  expect(() => call(given as never)).toThrow(
    expect.objectContaining({ code: "BAD_OPTION", message: expect.stringContaining(mend) }),
  );
});

test("acquisitionScores takes the margin unless told otherwise", () => {
  expect([...u.acquisitionScores([[[0.75, 0.25]]])]).toEqual([0.5]);
});
