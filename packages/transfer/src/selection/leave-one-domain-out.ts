import { checkOption, deriveKey, InputError, permutation, toAnyMatrix } from "@shiftwise/core";
import type { TrainingData } from "@shiftwise/nn";
import { type Labelled, labelledRows, pick, refusal, setAside, unlabelled } from "./rows.js";
import { type Learner, meanScore, readOptions, rowLosses, type Score, type ScorerOptions } from "./score.js";

const NAME = "leaveOneDomainOut";

export interface LeaveOutOptions extends ScorerOptions {
  /** How many domains, drawn at random, get their turn at being held out: 2 or more. @default all */
  readonly runs?: number;
}

/** Every domain counts alike, whatever its size, and the standard error is over domains. */
export interface DomainScore extends Score {
  readonly domains: readonly { readonly domain: number; readonly rows: number; readonly loss: number }[];
}

/**
 * Lets each source domain in turn play the target: the learner gets the other domains as `source`, numbered afresh
 * from 0, and that domain's unlabelled rows as `target`. It estimates the loss on one more domain of the same kind.
 * The real target's rows and `validation` are not passed on. If there is a `labelledTarget`, as many rows of the
 * held-out domain take its place, and are not scored.
 */
export async function leaveOneDomainOut(
  learner: Learner,
  data: TrainingData,
  options: LeaveOutOptions = {},
): Promise<DomainScore> {
  const { loss, key } = readOptions(options);
  const source = labelledRows(NAME, data, "source");
  const groups = rowsByDomain(source);
  if (groups.size < 2)
    throw refusal(
      NAME,
      "at least 2 domains in source.domains, and there is 1",
      "Give each row's domain, or use importanceWeightedValidation or reverseValidation.",
    );
  const { runs = groups.size } = options;
  if (checkOption("runs", runs, "count") < 2) throw new InputError("BAD_OPTION", "runs is 1. Give 2 or more.");

  const ids = [...groups.keys()].sort((first, second) => first - second);
  const fewLabels = data.labelledTarget ? toAnyMatrix(data.labelledTarget.x, "labelledTarget.x").rows : 0;
  const eligible = ids.filter((id) => groups.get(id)!.length > fewLabels);
  if (eligible.length < 2)
    throw refusal(
      NAME,
      `at least 2 domains with more rows than the ${fewLabels} of labelledTarget`,
      "Use negativeTransfer, which scores on those labels.",
    );
  const turns = permutation(deriveKey(key, "domains"), eligible.length).subarray(0, runs).sort();

  const domains: DomainScore["domains"][number][] = [];
  for (const domain of Array.from(turns, (turn) => eligible[turn]!)) {
    const others = ids.filter((id) => id !== domain).map((id) => groups.get(id)!);
    const standIn = pick({ ...source, domains: undefined }, groups.get(domain)!);
    const { kept, heldOut: shown } = setAside(standIn, fewLabels, deriveKey(key, "labels", domain));
    const scored = pick(standIn, kept);
    const task: TrainingData = {
      source: { ...pick(source, others.flat()), domains: others.flatMap((rows, id) => rows.map(() => id)) },
      target: unlabelled(scored),
      ...(fewLabels > 0 && { labelledTarget: pick(standIn, shown) }),
      features: data.features,
    };
    const losses = await rowLosses(await learner(task, deriveKey(key, "fit", domain)), scored, loss);
    const mean = losses.length === 1 ? losses[0]! : meanScore(losses, scored.weights).loss;
    domains.push({ domain, rows: losses.length, loss: mean });
  }
  return { ...meanScore(domains.map((each) => each.loss)), domains };
}

function rowsByDomain({ domains = [] }: Labelled): Map<number, number[]> {
  const groups = new Map<number, number[]>();
  Array.from(domains).forEach((id, row) => {
    if (!Number.isInteger(id) || id < 0)
      throw new InputError("BAD_DOMAINS", `source.domains has ${id} in row [${row}]. Number the domains from 0.`);
    if (!groups.has(id)) groups.set(id, []);
    groups.get(id)!.push(row);
  });
  return groups;
}
