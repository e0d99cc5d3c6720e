// Only a network trains on the target's labels. The source's line and trees may still know much that it does not.
import type { StoredFit, StoredPredictor } from "@shiftwise/model/parts";

/** The members of a blend after the first, as a model of their own, if they have any say. */
export function partnersOf({ family, members: [lead, ...partners] }: StoredFit): StoredFit | undefined {
  if (!partners.some(({ kind, weight }) => kind !== "constant" && weight > 0)) return undefined;
  return { family, members: partners.map((member) => ({ ...member, weight: member.weight / (1 - lead!.weight) })) };
}

/** Gives `partners` this share beside a fit of one member. An amount's are first moved to that fit's centre and scale. */
export function withKept({ family, members: [lead] }: StoredFit, partners: StoredFit, share: number): StoredFit {
  const [own, other] = [family, partners.family].map(({ centre = 0, scale = 1 }) => ({ centre, scale })) as Record<
    "centre" | "scale",
    number
  >[];
  const kept = partners.members.map((member) => ({
    ...member,
    weight: (share * member.weight * other!.scale) / own!.scale,
  }));
  const move = (other!.centre - own!.centre) / own!.scale;
  const members = move === 0 ? kept : withMove(kept, move, share);
  return { family, members: [{ ...lead!, weight: 1 - share }, ...members] };
}

/** One constant takes in any that is there, so that going on from a model again and again adds no member. */
function withMove(members: readonly StoredPredictor[], move: number, weight: number): StoredPredictor[] {
  const earlier = members.find(({ kind }) => kind === "constant");
  const bias = move + ((earlier?.weight ?? 0) * (earlier?.contents.tensors.bias!.data[0] ?? 0)) / weight;
  const contents = { tensors: { bias: { shape: [1], data: Float32Array.of(bias) } }, metadata: {} };
  return [...members.filter((member) => member !== earlier), { kind: "constant", weight, contents }];
}
