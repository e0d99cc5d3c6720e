import { createKey, deriveKey, InputError, refuseUnknown } from "@shiftwise/core";
import { type Table, withTypes } from "@shiftwise/datasets";
import { type BoundRule, hasShape, partsOf, readsDomains } from "@shiftwise/model/parts";
import { type Effort, effortNamed } from "../learners/effort.js";
import { checkPosterior } from "../learners/posteriors.js";
import { learnersAt, learnersFor } from "../learners/registry.js";
import { checkMethod, findMethod } from "../methods/check.js";
import type { Budget, Problem } from "../methods/problem.js";
import { findConflicts } from "../rules/conflicts.js";
import { curvesFor } from "../rules/curves.js";
import { unprovedWarnings } from "../rules/exact.js";
import { encodeTables, withLabelledTarget } from "../tables/encode.js";
import { familyOptions } from "../tables/families.js";
import { checkTables, prepareTable } from "../tables/prepare.js";
import { allowsCorrection } from "../update/freedom.js";
import { FIT_OPTIONS, type FitTableOptions } from "./options.js";

const STEPS = {
  /** Hundreds of passes over a small table, and a few over a very large one. */
  perRootOfRows: 90,
  least: 3000,
  most: 30_000,
  /** A trial takes half as many. Past this many features it takes fewer, so that a wide table costs no more. */
  trialFeatures: 240,
};

function budgetFor(rows: number, features: number, seed: number, effort: Effort): Budget {
  const steps = Math.round(Math.min(STEPS.most, Math.max(STEPS.least, STEPS.perRootOfRows * Math.sqrt(rows))));
  const trialSteps = Math.round(Math.max(STEPS.least, steps * Math.min(1, STEPS.trialFeatures / features)) / 2);
  const key = createKey(seed);
  return {
    steps: Math.round(effort.steps * steps),
    trialSteps: Math.round(effort.steps * trialSteps),
    key,
    trialKey: deriveKey(key, "trials"),
  };
}

/** Stage 1: finds the columns, binds the rules and encodes the tables. All bad input is refused here. */
export function prepare(table: Table, options: FitTableOptions): Problem {
  refuseUnknown("fitTable", options, FIT_OPTIONS);
  const { method: name = "auto", estimator, seed = 0 } = options;
  const allowed = learnersFor(options.learner ?? "auto");
  const posterior = checkPosterior(options.posterior ?? "mean-field");
  const effort = effortNamed(options.effort ?? "normal");
  const start = options.from && partsOf(options.from);
  if (start && readsDomains(start.fitted))
    throw new InputError(
      "BAD_METHOD",
      "A latent-domain model needs no retraining, so it cannot be given as --from. Use predict --domain.",
    );
  const named = findMethod(name, options);
  const method = named?.updates ? undefined : named;
  if (method?.hasOtherLabels && (options.exposure ?? options.weight) !== undefined)
    throw new InputError(
      "BAD_METHOD",
      `The method "${name}" trains on rows that have no exposure or weight. Use another, or leave those out.`,
    );
  if (method?.hasOtherLabels && options.time !== undefined)
    throw new InputError(
      "BAD_METHOD",
      `The method "${name}" trains on rows that have no time. Use another, or leave out --time.`,
    );
  const [source, typed] = withGivenTypes(table, options);
  const read = method?.prepare?.(source, typed) ?? prepareTable(source, typed, start);
  if (named) checkMethod(name, read, start !== undefined);
  const asLoss = (rule: BoundRule): BoundRule => (hasShape(rule) ? { ...rule, isExact: false } : rule);
  const all = method?.needsPlainHead ? { ...read, rules: read.rules.map(asLoss) } : read;
  const updates = !method && (start ?? all.labelledTarget) !== undefined;
  const heldBack = updates && !start ? all.labelledTarget : undefined;
  const tables = heldBack ? { ...all, labelledTarget: undefined } : all;
  const retrains = start && (method ?? !allowsCorrection(tables.rules, start.rules.length));
  if (retrains && start.fitted.stored.members[0]!.kind !== "network")
    throw new InputError(
      "BAD_METHOD",
      `The model given by --from has no network, which ${method ? `the method "${name}"` : "a new or soft rule"} needs. Fit it without --learner trees or --effort quick, or fit anew.`,
    );

  // The encoder's own matrix is transformed in place, which spares a large table a copy.
  const encoded = encodeTables(tables, tables.source.x, { start });
  // What is wrong with the labelled target must show before any training.
  if (heldBack) withLabelledTarget(encoded, all);
  const { data } = encoded;
  const { labels, rules } = tables;
  const conflicts = findConflicts(rules, labels.classes.length, [data.source, data.target]);
  const width = labels.classes.length || 1;
  const curves = curvesFor(rules, data, width);
  const families = familyOptions(tables, {
    name: options.family,
    heldBack,
    start,
    curves,
    hasOtherLabels: method?.hasOtherLabels,
  });
  const demands = { rules, posterior, classes: labels.classes.length };
  const needsNetwork = retrains ? "--from" : method?.train && !method.rows ? `the method "${name}"` : undefined;
  // The size of an update says nothing of the learners that its model has.
  const learners = learnersAt(effort, start ? 0 : data.source.x.rows, allowed, { ...demands, needsNetwork });
  const setup = {
    ...{ ...demands, task: labels.task, effort, lead: learners[0] },
    ...families[0]!.own,
    curves,
    conflicting: rules.map((rule) => conflicts.rules.has(rule)),
  };
  const budget = budgetFor(data.source.x.rows, data.features.length, seed, effort);
  const why = start
    ? "the model given by --from was not built to keep it. Fit anew to have it proved"
    : `the method "${name}" needs a network whose output follows from its last hidden layer alone. Use another, such as dann`;
  const [{ warnings }, notices] = [conflicts, unprovedWarnings(rules, width, why)];
  return {
    tables,
    encoded,
    setup,
    families,
    method: method && name,
    estimator,
    learners,
    start,
    updates,
    heldBack,
    keepsExtremes: options.keepExtremeLabels ?? false,
    seed,
    budget,
    warnings,
    notices,
  };
}

function withGivenTypes(table: Table, options: FitTableOptions): [Table, FitTableOptions] {
  checkTables(table, options);
  const all = [table, options.target, options.labelledTarget];
  const [source, target, labelledTarget] = all.map((each) => each && withTypes(each, options.types, all));
  return [source!, { ...options, target, labelledTarget }];
}
