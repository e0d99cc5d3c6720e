import { deriveKey } from "@shiftwise/core";
import { matchName } from "@shiftwise/datasets";
import { type ModelParts, openFit, placesAmong, readsDomains } from "@shiftwise/model/parts";
import { methodNamed } from "../methods/registry.js";
import { carriedOver, learnDomains } from "../update/domains.js";
import { allowsCorrection } from "../update/freedom.js";
import { withTargetLevel } from "../update/target-level.js";
import { quoted } from "../wording/words.js";
import type { Results } from "./results.js";

const COLUMNS_LISTED = 5;
/** More domains than this are more likely rows' names. */
const MOST_DOMAINS = 10_000;

const withDomains = (
  { plan, calibrated, ...rest }: Results,
  parts: ModelParts,
  reasons: readonly string[],
): Results => ({
  ...rest,
  plan: { ...plan, reasons: [...plan.reasons, ...reasons] },
  calibrated: { ...calibrated, parts },
});

/** Stage 10: lets the blend shift with the domain: the target's by its inputs, and each one's that training saw by its labels. */
export function addDomains(results: Results): Results {
  const { problem, plan, calibrated } = results;
  const { tables, encoded, setup, budget, shift } = problem;
  const { source, features } = encoded.data;
  const { isBaseline, updates } = methodNamed(plan.recipe.method);
  const names = tables.domains?.keys ?? [];
  // After an update, only the labelled target's own domains describe the model's rows.
  const isOwn = updates ? source === encoded.data.labelledTarget : isBaseline;
  const isFree = allowsCorrection(setup.rules) && !readsDomains(calibrated.parts.fitted);
  if (!isOwn || !isFree || names.length < 2 || names.length > MOST_DOMAINS) return results;

  const key = deriveKey(budget.key, "domains");
  const moved = withTargetLevel(calibrated.parts, encoded.data, plan, setup, key);
  const model = moved ? { ...calibrated.parts, fitted: openFit(moved) } : calibrated.parts;
  const effects = learnDomains(model, { rows: source, features, names }, setup, key);
  // Held-out domains measured the drift of a new one. It stays if the rows to come are known to differ too.
  const drift = plan.folds.kind === "domains" && !shift?.diagnosis.shifted ? 0 : model.calibration.drift;
  const ways = effects && [
    ...(effects.hasLevels ? ["their level"] : []),
    ...(effects.columns.length > 0 ? [`the effect of ${quoted(effects.columns.slice(0, COLUMNS_LISTED))}`] : []),
  ];
  const reasons = [
    ...(moved
      ? ["On held-out domains, the level followed what a domain's rows look like. So the target's is set by its own."]
      : []),
    ...(ways
      ? [
          `The domains differ in ${ways.join(", and in ")}. To use what was learned of each, give --domain to predict and evaluate.`,
        ]
      : []),
  ];
  const domains = effects && { names, contents: effects.contents, noiseScales: effects.noiseScales, drift };
  return withDomains(results, { ...model, domains }, reasons);
}

/** After an update, the `earlier` domains stay if most of the labelled rows are of them. Otherwise the target is another place. */
export function keepDomains(results: Results, earlier: ModelParts["domains"]): Results {
  const { tables } = results.problem;
  if (!earlier) return addDomains(results);
  const { parts } = results.calibrated;
  const { table } = tables.labelledTarget ?? tables.source;
  const column = tables.domains && matchName(table.columns, tables.domains.column);
  const places = column === undefined ? [] : placesAmong(earlier.names, table, column);
  if (places.filter((place) => place >= 0).length > places.length / 2)
    return withDomains(
      results,
      { ...parts, domains: carriedOver(earlier, places as Float64Array, parts.calibration.drift) },
      [],
    );
  const reason =
    "What was learned of each earlier domain is dropped, since the labelled rows are not known to be of those. " +
    "If they are, give them that column, and name it with --domain.";
  return addDomains(withDomains(results, parts, [reason]));
}
