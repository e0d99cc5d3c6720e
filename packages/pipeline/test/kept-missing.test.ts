import { parseCsv } from "@shiftwise/datasets";
import { parseKnowledge } from "@shiftwise/domain-losses";
import { expect, test } from "vitest";
import { fitBriefly } from "./short-fit.js";

test("a rule's region leaves out training's missing code, without the flag being given again", async () => {
  const text = `x,y\n${Array.from({ length: 12 }, (_, x) => `${x},${2 * x}\n`).join("")}-999,9`;
  const knowledge = parseKnowledge("- when: { x: { max: 2 } }\n  then: { max: 6 }", "rules");
  const { model } = await fitBriefly(parseCsv(text, { missing: ["-999"] }), { label: "y", knowledge });
  const { rules } = await model.evaluate(parseCsv("x,y\n1,2\n-999,9\n8,16"));
  expect(rules[0].rows).toBe(1);
});
