import { deriveKey, type Warning } from "@shiftwise/core";
import type { Model } from "@shiftwise/nn";
import { type LabelledRows, pickRows, type TableData } from "../inputs/rows.js";
import { byDomain, readsDomains } from "../methods/networks.js";
import { figure, type Plan } from "../methods/plan.js";
import { joined, upTo } from "../statistics.js";
import { lead, lossOf, type Outcome, outcomeOf, pool } from "./outcomes.js";
import type { Run } from "./recipe.js";

/** A model is far worse than its trials if, on their held-out rows, its loss is this many times theirs, and clearly so. */
const FAR_WORSE = { times: 1.5, errors: 3 };
const RESERVED_ROWS = 300;

export const predictOutcome = async (model: Model, rows: LabelledRows, weights?: Float64Array): Promise<Outcome> =>
  outcomeOf(
    await (readsDomains(model) && rows.domains ? byDomain(model, rows.domains) : model).predict(rows.x),
    rows,
    weights,
  );

/**
 * The source rows that the final model does not train on. A noise that varies by row learns its own rows' errors by heart,
 * and differently in each fit, so only rows that the saved model has not seen can calibrate it.
 */
export function reservedRows({ settings, folds }: Pick<Plan, "settings" | "folds">, data: TableData): number[] {
  if (settings.noise !== "by-row" || data.labelledTarget || folds.random.length === 0) return [];
  const { heldOut, kept } = folds.random[0]!;
  const { groups } = data.source;
  if (!groups) return [...heldOut.subarray(0, RESERVED_ROWS)];
  const trained = new Set(Array.from(kept, (row) => groups[row]));
  const reserved = new Set(Array.from(heldOut.subarray(0, RESERVED_ROWS), (row) => groups[row]));
  return upTo(groups.length).filter((row) => reserved.has(groups[row]) && !trained.has(groups[row]));
}

export function withoutRows(data: TableData, rows: readonly number[]): TableData {
  if (rows.length === 0) return data;
  const leftOut = new Set(rows);
  return {
    ...data,
    source: pickRows(
      data.source,
      upTo(data.source.x.rows).filter((row) => !leftOut.has(row)),
    ),
  };
}

/** The rows on which trials of the final recipe were judged, and what they made of them. */
function trialsOf({ onTarget, targetOrder, folds, random, shifted }: Plan, data: TableData): [LabelledRows, Outcome] {
  if (onTarget) return [pickRows(data.labelledTarget!, targetOrder!), onTarget];
  const [some, outcomes] = folds.kind === "domains" ? [folds.shifted, shifted] : [folds.random, random];
  return [pickRows(data.source, joined(some.map(({ heldOut }) => heldOut))), pool(outcomes)];
}

/**
 * Trains the model that is saved. It has seen the rows that its trials were judged on, so to do far worse on them shows
 * that training went wrong. It is then trained with another key and, failing that, just as the trials were.
 */
export async function trainFinal(
  plan: Plan,
  data: TableData,
  runs: { readonly final: Run; readonly trial: Run },
): Promise<{ model: Model; warnings: Warning[] }> {
  const [judged, trials] = trialsOf(plan, data);
  const rows = withoutRows(data, reservedRows(plan, data));
  const tried: { model: Model; loss: number }[] = [];
  for (const run of [runs.final, { ...runs.final, key: deriveKey(runs.final.key, "again") }, runs.trial]) {
    const model = await plan.train(rows, run);
    if (trials.y.length === 0) return { model, warnings: [] };
    const own = await predictOutcome(model, judged, trials.weights);
    tried.push({ model, loss: lossOf([own]) });
    if (lossOf([own]) <= FAR_WORSE.times * lossOf([trials]) || lead([trials], [own]) <= FAR_WORSE.errors) break;
  }
  const best = tried.reduce((least, next) => (next.loss < least.loss ? next : least));
  const message =
    `The last training went wrong: its loss was ${figure(tried[0]!.loss)} where trial fits had ${figure(lossOf([trials]))}. ` +
    `It was repeated, and the model that is saved has ${figure(best.loss)}. A rule or a method that the data opposes can cause this.`;
  return { model: best.model, warnings: tried.length > 1 ? [{ code: "TRAINING_REPEATED", message }] : [] };
}
