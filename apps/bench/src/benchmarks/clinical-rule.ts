import { createKey, permutation } from "@shiftwise/core";
import { matchCells, selectRows, type Table } from "@shiftwise/datasets";
import { loadTable } from "@shiftwise/datasets/node";
import type { RuleEntry } from "@shiftwise/domain-losses";
import { fitTable } from "@shiftwise/pipeline";
import { auroc } from "@shiftwise/uncertainty";
import type { Benchmark, Result, Settings } from "../benchmark.js";
import { type OverSeeds, overSeeds } from "../seeds.js";
import { mean } from "../statistics.js";
import { rowsWhere, scoreBinary } from "../tables.js";

const LABELLED_ROWS = 200;
const LACTATE = { column: "Lactate_last", min: 6 };
const LEAST_CHANCE = 0.5;
const RULE: RuleEntry = { when: { [LACTATE.column]: { min: LACTATE.min } }, then: { class: 1, min: LEAST_CHANCE } };
/** The set's name, an identifier, and two columns that give the label away. */
const DROP = ["set", "recordid", "Length_of_stay", "Survival"];

export async function runClinicalRule(
  stays: Table,
  { quick, validate, seeds = quick ? 1 : 10, seedRunner, log }: Settings,
): Promise<Result> {
  const setA = rowsWhere(stays, "set", "a");
  const order = permutation(createKey(0), setA.rows);
  const cut = validate ? Math.floor(setA.rows / 2) : setA.rows;
  const pool = selectRows(setA, order.subarray(0, cut));
  const test = validate ? selectRows(setA, order.subarray(cut)) : rowsWhere(stays, "set", "b");
  const inRegion = matchCells(test, LACTATE.column, { min: String(LACTATE.min) });

  const arm = (knowledge: RuleEntry[]): Promise<OverSeeds<"phi" | "auroc" | "logLoss" | "calibrationError">> =>
    overSeeds({ seeds, seedRunner }, async (seed) => {
      const rows = permutation(createKey(seed), pool.rows);
      const [source, target] = [rows.subarray(0, LABELLED_ROWS), rows.subarray(LABELLED_ROWS)].map((part) =>
        selectRows(pool, part),
      );
      const options = { label: "In-hospital_death", method: "source-only", drop: DROP } as const;
      const { model } = await fitTable(source!, { ...options, target, knowledge, seed });
      const { chances, truth, scores } = await scoreBinary(model, test);
      const phi = mean(
        Array.from(chances, (chance, row) => (inRegion[row] === 1 ? Math.max(0, LEAST_CHANCE - chance) : 0)),
      );
      const figures = { phi, auroc: auroc(chances, truth), ...scores };
      log(`${knowledge.length > 0 ? "rule" : "no rule"}, seed ${seed}: ${JSON.stringify(figures)}`);
      return figures;
    });
  const arms = { noRule: await arm([]), rule: await arm([RULE]) };
  const [free, ruled] = [arms.noRule.mean, arms.rule.mean];
  return {
    metrics: {
      violationRatio: ruled.phi / free.phi,
      aurocGain: ruled.auroc - free.auroc,
      logLoss: ruled.logLoss,
      calibrationError: ruled.calibrationError,
    },
    scoredOn: validate ? "validation" : "test",
    arms,
  };
}

export const clinicalRule: Benchmark = {
  name: "clinical-rule",
  summary: "Death in intensive care from 200 labelled stays, with a rule about high lactate",
  run: async (settings) => runClinicalRule(await loadTable("physionet-2012"), settings),
};
