import { deriveKey, InputError } from "@shiftwise/core";
import { fitMechanism, recombine } from "@shiftwise/disentangle/mechanism";
import { largestFirst } from "../data/domains.js";
import { LEAST_LABELS } from "../data/folds.js";
import { inNoRule, joinRows, pickRows } from "../data/rows.js";
import { networkLadder } from "../learners/ladder.js";
import { shortened } from "../learners/network.js";
import { type PreparedTable, prepareTable } from "../tables/prepare.js";
import { quoted } from "../wording/words.js";
import type { Method } from "./method.js";

/** The flow learns from the largest domains, and from none too small to show a spread. */
const DOMAINS = { most: 200, leastRows: 5 };
const MOST_INPUTS = 63;
const MADE_ROWS = { least: 512, each: 4, most: 100_000 };

const DROPPED = {
  code: "ROWS_DROPPED",
  message:
    'Most of the recombined rows are unlike any source row and were dropped, so "mechanism" adds little to the ' +
    "labelled target rows. Try --method augment, or auto.",
};

const teachingDomains = (ids: Float64Array): number[][] =>
  largestFirst(ids)
    .slice(0, DOMAINS.most)
    .filter((rows) => rows.length >= DOMAINS.leastRows);

/** An invertible map of real numbers gives no category and no gap, and to round its rows would break it. */
function checkContinuous({ encoder, labelledTarget, domains, source }: PreparedTable, method: string): void {
  const refuse = (problem: string): InputError =>
    new InputError("BAD_METHOD", `The method "${method}" ${problem}, or use another method, such as augment.`);
  const { columns, features } = encoder;
  const discrete = columns.flatMap(({ name, type }) => (type === "number" || type === "date" ? [] : [name]));
  if (discrete.length > 0)
    throw refuse(
      `recombines numbers, and cannot take the categories of ${quoted(discrete)}. Leave them out with --drop`,
    );
  const { table } = labelledTarget!;
  const gapped = new Set([
    ...columns.flatMap(({ name, mayBeMissing }) => (mayBeMissing ? [name] : [])),
    ...encoder.encode(table).gaps.map((gap) => features[gap.features[0]!]!.column),
  ]);
  if (gapped.size > 0)
    throw refuse(
      `recombines whole rows, and cannot take the gaps in ${quoted([...gapped])}. Fill them, drop those rows`,
    );
  if (features.length > MOST_INPUTS)
    throw refuse(`takes at most ${MOST_INPUTS} inputs, and there are ${features.length}. Leave some out with --drop`);
  // The model learns from these rows alone, so only they can show its error.
  if (table.rows < LEAST_LABELS)
    throw refuse(
      `needs ${LEAST_LABELS} labelled target rows to measure its error, and ${table.name} has ${table.rows}. Label more`,
    );
  if (teachingDomains(domains!.ids).length < 2)
    throw refuse(`needs two domains of ${DOMAINS.leastRows} rows or more, which ${source.table.name} lacks. Add rows`);
}

/**
 * Causal mechanism transfer (Teshima et al., 2020). Only the labelled rows that this fit is given are recombined, and the
 * flow sees the source alone, so a held-out row is held out with all that could be made from it.
 */
const trainOnRecombined: Method["train"] = async ({ learn, once, warn }, data, run) => {
  const { source, target, features } = data;
  const real = data.labelledTarget!;
  const mechanism = await once((options) => {
    const { x, y, domains } = pickRows(source, teachingDomains(source.domains!).flat());
    return fitMechanism({ x, y, domains: domains! }, options);
  });
  const maxRows = Math.min(MADE_ROWS.most, Math.max(MADE_ROWS.least, MADE_ROWS.each * real.x.rows));
  const { x, y, dropped } = await recombine(mechanism, real, { maxRows, seed: deriveKey(run.key, "recombine") });
  if (run.mode === "final" && dropped.implausible + dropped.nonFinite > x.rows - real.x.rows) warn(DROPPED);
  // The made rows are no new evidence, so the prior weighs as much against them all as it would against the real ones.
  const settings = networkLadder(real.x.rows).at(-1)!;
  const klWeight = (settings.klWeight * x.rows) / real.x.rows;
  return learn(
    { source: { x, y, columns: inNoRule(real, x.rows) }, target: joinRows(source, target, real), features },
    { ...shortened(run), settings: { ...settings, klWeight } },
  );
};

export const mechanismTransfer: Method = {
  needs: ["domain", "labelledTarget"],
  task: "regression",
  leavesSource: true,
  hasOtherLabels: true,
  prepare(table, options) {
    const tables = prepareTable(table, options);
    // A recombined row has no cells by which to mark it as lying in a rule's region.
    return { ...tables, time: undefined, rules: tables.rules.map((rule) => ({ ...rule, isInput: false })) };
  },
  check: checkContinuous,
  train: trainOnRecombined,
};
