import { takeRows } from "@shiftwise/core";
import { domainVector } from "@shiftwise/transfer/latent-domain";
import type { DomainReport, FitDetail } from "../fit-report.js";
import { groupRows } from "../inputs/domains.js";
import type { TableData } from "../inputs/rows.js";
import type { Survey } from "../inputs/survey.js";
import type { Predictor } from "../parts.js";
import { bestNoiseScale } from "../training/noise.js";
import { pool, probabilitiesOf } from "../training/outcomes.js";
import { readsDomains } from "./networks.js";
import { heldOutOf, type Plan } from "./plan.js";

const MOST_DOMAINS = 500;

export async function describeDomains(
  { model }: Predictor,
  { source, target }: TableData,
  names: readonly string[],
): Promise<DomainReport[] | undefined> {
  if (!readsDomains(model)) return undefined;
  const groups = groupRows(source.domains!)
    .slice(0, MOST_DOMAINS)
    .map((rows) => ({ name: names[source.domains![rows[0]!]!]!, x: takeRows(source.x, rows), isTarget: false }));
  const reports: DomainReport[] = [];
  for (const { name, x, isTarget } of [
    ...groups,
    ...(target ? [{ name: "target", x: target.x, isTarget: true }] : []),
  ]) {
    const { mean, variance } = await domainVector(model, x);
    reports.push({ name, rows: x.rows, isTarget, mean: [...mean], variance: [...variance] });
  }
  return reports;
}

export function detailOf(
  plan: Plan,
  { calibration: { stretch, drift } }: Predictor,
  survey?: Survey,
): Omit<FitDetail, "trainedOnTarget"> {
  const values = plan.weights ?? (survey?.diagnosis.shifted ? survey.diagnosis.weights : undefined);
  const weights = values && { values, used: plan.weights !== undefined };
  const onDomains = plan.folds.kind === "domains";
  const { outcome, judgedOn } = heldOutOf(plan);
  if (outcome.y.length === 0) return { weights };
  const known = { rows: judgedOn, y: outcome.y };
  if (outcome.scores.cols > 1) return { weights, heldOut: { ...known, probabilities: probabilitiesOf(outcome) } };
  const noiseScale = plan.random.length > 0 && !plan.onTarget ? bestNoiseScale(pool(plan.random)) : 1;
  const added = plan.onTarget || onDomains ? drift : 0;
  const sd = outcome.epistemic.map((own, row) =>
    Math.hypot(own, stretch * noiseScale * outcome.aleatoric[row]!, added),
  );
  return { weights, heldOut: { ...known, mean: outcome.scores.data, sd } };
}
