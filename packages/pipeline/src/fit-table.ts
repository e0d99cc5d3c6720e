import { InputError } from "@shiftwise/core";
import { type Table, withTypes } from "@shiftwise/datasets";
import { FIT_OPTIONS, type FitTableOptions, type FittedTable } from "./fit-options.js";
import { fitOn } from "./fit-stages.js";
import { openWorkplace } from "./jobs/workplace.js";
import { checkMethod } from "./methods/check.js";
import { readsDomains } from "./methods/networks.js";
import { type MethodName, METHODS } from "./methods/registry.js";
import { refuseUnknown } from "./options.js";
import type { TableModelParts } from "./parts.js";
import { checkPosterior } from "./posteriors.js";
import { checkTables, type PreparedTable, prepareTable } from "./prepare.js";
import { prepareAcross } from "./prepare-across.js";
import { partsOf } from "./table-model.js";

/** Fits a Bayesian neural network that predicts one column of a table from the others, and obeys the given rules. */
export async function fitTable(table: Table, options: FitTableOptions): Promise<FittedTable> {
  refuseUnknown("fitTable", options, FIT_OPTIONS);
  if (!["auto", "network"].includes(options.learner ?? "auto"))
    throw new InputError("BAD_OPTION", `There is no learner "${options.learner}". Choose from auto, network.`);
  const posterior = checkPosterior(options.posterior ?? "mean-field");
  const parent = options.from && partsOf(options.from);
  const prepared = prepareFor(table, options, parent);
  const method = checkRequest(prepared, options, parent);
  if (method !== "auto") METHODS[method].check?.(prepared, method);
  const rows = [table, options.target, options.labelledTarget].reduce((sum, each) => sum + (each?.rows ?? 0), 0);
  const workplace = await openWorkplace({ rows, features: prepared.encoder.features.length }, options);
  try {
    return await fitOn(workplace, { prepared, parent, method, posterior }, options);
  } finally {
    await workplace.schedule.end();
  }
}

function prepareFor(given: Table, untyped: FitTableOptions, parent?: TableModelParts): PreparedTable {
  checkTables(given, untyped);
  const all = [given, untyped.target, untyped.labelledTarget];
  const [table, target, labelled] = all.map((each) => each && withTypes(each, untyped.types, all)) as [
    Table,
    Table?,
    Table?,
  ];
  const options = { ...untyped, target, labelledTarget: labelled };
  const { method, labelledTarget } = options;
  if (method === "hfa" && labelledTarget && !parent) return prepareAcross(table, { ...options, labelledTarget });
  const prepared = prepareTable(table, options, parent);
  if (method !== "mechanism") return prepared;
  // A recombined row has no cells by which to tell the network that it lies in a rule's region.
  return { ...prepared, rules: prepared.rules.map((rule) => ({ ...rule, isInput: false })) };
}

function checkRequest(
  { target, labelledTarget, foreign, domains, labels }: PreparedTable,
  options: FitTableOptions,
  parent?: TableModelParts,
): MethodName | "auto" {
  if (parent && readsDomains(parent.model))
    throw new InputError(
      "BAD_METHOD",
      "A latent-domain model needs no retraining, so it cannot be given as --from. Use predict --domain.",
    );
  return checkMethod(options.method ?? "auto", {
    target: target !== undefined,
    labelledTarget: (labelledTarget ?? foreign) !== undefined,
    domain: (domains?.names.length ?? 0) > 1,
    from: parent !== undefined,
    classes: labels.task === "classification",
    estimator: options.estimator,
  });
}
