// What each part of the default model adds: its loss with that part taken out of the fitted blend.
import type { Table } from "@shiftwise/datasets";
import { openFit, partsOf, type StoredPredictor, tableModel } from "@shiftwise/model/parts";
import type { FittedTable } from "@shiftwise/pipeline";
import { scoreTask } from "../shift-tasks/score.js";

type Change = (members: readonly StoredPredictor[]) => StoredPredictor[];

/** New shares, in proportion to `say`. Where that leaves none, those that may have some get equal ones. */
const sharedBy =
  (say: (member: StoredPredictor) => number): Change =>
  (members) => {
    const learners = members.filter(({ kind }) => kind !== "constant");
    const sum = (of: (member: StoredPredictor) => number): number =>
      learners.reduce((total, each) => total + of(each), 0);
    const factor = sum(({ weight }) => weight) / sum(say);
    return members.map((member) => (learners.includes(member) ? { ...member, weight: factor * say(member) } : member));
  };

const without = (left: string): Change => sharedBy(({ kind, weight }) => (kind === left ? 0 : weight + 1e-9));

function withFlatTails(member: StoredPredictor): StoredPredictor {
  const { trees } = member.contents.metadata;
  if (!trees) return member;
  const metadata = { trees: JSON.stringify({ ...(JSON.parse(trees) as object), tails: [] }) };
  return { ...member, contents: { ...member.contents, metadata } };
}

const CHANGES = {
  withoutTrees: without("trees"),
  withoutNetwork: without("network"),
  withoutLinear: without("linear"),
  withoutTails: (members) => members.map(withFlatTails),
  withEqualShares: sharedBy(() => 1),
} as const satisfies Record<string, Change>;

export type LeftOut = Readonly<Record<keyof typeof CHANGES, number>>;
export const LEFT_OUT = Object.keys(CHANGES) as (keyof LeftOut)[];

/** The loss under each change, unless the model is no blend. */
export async function lossesLeavingOut(fitted: FittedTable, truth: Table): Promise<LeftOut | undefined> {
  const parts = partsOf(fitted.model);
  const { stored } = parts.fitted;
  if (!stored.members.some(({ kind }, at) => at > 0 && kind !== "constant")) return undefined;
  const losses: Partial<Record<keyof LeftOut, number>> = {};
  for (const name of LEFT_OUT) {
    const model = tableModel({ ...parts, fitted: openFit({ ...stored, members: CHANGES[name](stored.members) }) });
    losses[name] = (await scoreTask({ ...fitted, model }, truth)).loss;
  }
  return losses as LeftOut;
}
