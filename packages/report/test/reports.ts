export const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));

/** A report with every section. `text` rewrites each string in it, and `count` is the length of each list. */
export function fullReport({ text = (plain) => plain, count = 3, rows = 200 } = {}) {
  const lines = (plain) => times(count, (at) => text(`${plain} ${at}`));
  const notes = lines("note");
  const wave = (offset) => new Float64Array(rows).map((_, row) => offset + Math.sin(row));
  const codes = (step) => new Float64Array(rows).map((_, row) => (row * step) % count);
  const kinds = [
    { type: "number", source: wave(0), target: wave(1) },
    { type: "date", source: wave(19_000), target: wave(19_100) },
    { type: "category", source: codes(1), target: codes(2), categories: lines("category") },
  ];
  const curves = kinds.map(({ type }) => ({
    type,
    xLabel: text("input"),
    yLabel: text("label"),
    note: text("curve"),
    limits: [0],
    points: times(2 * count, (at) => ({
      side: at % 2 ? "source" : "target",
      x: type === "category" ? text(`group ${at >> 1}`) : at,
      y: at,
    })),
  }));
  return {
    title: text("title"),
    verdict: {
      headline: text("headline"),
      figures: lines("figure").map((name) => ({ name, value: text("1"), note: text("about") })),
      reasons: lines("reason"),
      advice: lines("advice"),
    },
    warnings: lines("warning").map((message) => ({ code: text("CODE"), message })),
    shift: { notes, columns: lines("column").map((name, at) => ({ name, note: text("moved"), ...kinds[at % 3] })) },
    classes: { notes, shares: lines("class").map((name) => ({ name, source: 1 / count, target: 1 / count })) },
    weights: { notes, values: wave(1) },
    candidates: {
      notes,
      metric: text("RMSE"),
      compared: lines("candidate").map((name, at) => ({ name, loss: at + 1, judgedOn: text("rows"), chosen: !at })),
    },
    calibration: { notes, kind: "interval", points: times(count, (at) => ({ predicted: at / count, observed: 0.5 })) },
    rules: {
      notes,
      checked: lines("rule").map((rule, at) => ({ rule, violations: [text("broken")], response: curves[at % 3] })),
    },
    unfamiliar: {
      notes,
      rows: lines("line").map((place) => ({ place, unfamiliar: 1, prediction: text("yes"), unusual: notes })),
    },
    domains: {
      notes,
      vectors: lines("site").map((name, at) => ({ name, isTarget: !at, mean: [Math.cos(at), Math.sin(at), 0] })),
    },
  };
}
