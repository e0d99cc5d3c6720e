// Which families a table's labels allow, and their settings.
import { InputError } from "@shiftwise/core";
import { joined, moments } from "@shiftwise/core/statistics";
import { placeOf, textColumn } from "@shiftwise/datasets";
import {
  type Curve,
  distributionFor,
  FAMILIES,
  type Family,
  familyNamed,
  type FamilySpec,
  isScalable,
  type Link,
  logScale,
  type ModelParts,
} from "@shiftwise/model/parts";
import type { FamilyChoice } from "../tasks/task.js";
import type { Labelled, PreparedTable } from "./prepare.js";

const LINK = {
  /** One unit of a predictor's output is at most this much in the log of the mean. */
  mostScale: 1.25,
  /** The exponential reaches down to this share of the least label above 0. */
  below: 0.05,
  /** Without a link, a predicted mean counts as at least this share of the mean label. */
  leastMean: 0.02,
};
/** Training takes labels of a family with a link as they are, in float32. */
const SIZES = { least: 1e-15, most: 1e15 };

const holds = ({ shape }: Family, label: number): boolean =>
  !shape?.support || (shape.support.has(label) && (label === 0 || (label >= SIZES.least && label <= SIZES.most)));

function settle({ name, shape }: Family, labels: Float64Array, mayLink: boolean): FamilyChoice {
  if (!shape) return { family: { name } };
  const { mean, sd } = moments(labels);
  const scale = sd || 1;
  if (!shape.support) return { family: { name, centre: mean, scale } };
  const above = labels.filter((label) => label > 0).sort();
  const [lowest, top] = [above[0]!, above.at(-1)!];
  const zeros = Math.max(0.5, labels.length - above.length) / labels.length;
  const offset = shape.support.offset({ shape: 1, typical: mean, zeros, positives: above.length });
  const spread = moments(labels.map(logScale(offset, top, 1).to)).sd || 1;
  // The file holds no label, so these are rounded.
  const rough = (value: number): number => Number(value.toPrecision(2));
  const least = rough(LINK.below * Math.min(lowest, mean));
  const floor = mayLink ? 1e-9 * least : Math.max(least, rough(LINK.leastMean * mean));
  const family = {
    name,
    centre: 0,
    scale,
    typical: mean,
    zeros,
    positives: above.length,
    range: { least: floor, top: rough(1.1 * top), spread },
  };
  const link: Link = {
    centre: Math.log(mean / scale),
    // That of the log of a log-normal label with this mean and spread.
    scale: Math.min(LINK.mostScale, Math.sqrt(Math.log1p((scale / mean) ** 2))),
    low: Math.log(least / scale),
    high: Math.log(family.range.top / scale),
  };
  return { family, ...(mayLink && { link }) };
}

/** A family, with a link if it can have one, and trained by least squares. */
export interface FamilyOption {
  readonly own: FamilyChoice;
  readonly leastSquares: FamilyChoice;
}

interface Constraints {
  /** The option `family`. */
  readonly name?: string;
  readonly start?: ModelParts;
  /** Labels that the family must allow, but that have no say in its settings. */
  readonly heldBack?: Labelled;
  readonly curves: readonly Curve[];
  /** Whether the method trains on labels that are not the table's. */
  readonly hasOtherLabels?: boolean;
}

/** Those to choose among, the usual one first. A family that was named or inherited stands alone. */
export function familyOptions(
  tables: PreparedTable,
  { name = "auto", start, heldBack, curves, hasOtherLabels }: Constraints,
): FamilyOption[] {
  const { labels, source, labelledTarget } = tables;
  const all = FAMILIES.filter(({ task }) => task === labels.task);
  const inherited = start?.fitted.stored;
  if (name !== "auto" && !all.some((family) => family.name === name && family.shape))
    throw new InputError(
      "BAD_OPTION",
      labels.classes.length > 0
        ? `"${labels.column}" is read as classes, which have no family. Leave out --family, or add --task regression.`
        : `There is no family "${name}". Choose from auto, ${all.map((family) => family.name).join(", ")}.`,
    );
  if (inherited && name !== "auto" && name !== inherited.family.name)
    throw new InputError(
      "BAD_OPTION",
      `The model given by --from has the family "${inherited.family.name}", which it must keep. Leave out --family, or fit anew.`,
    );
  const fixed = inherited?.family.name ?? (name === "auto" ? undefined : name);
  if (fixed)
    refuseOutside(
      familyNamed(fixed),
      { ...tables, labelledTarget: labelledTarget ?? heldBack },
      inherited !== undefined,
    );
  if (inherited) {
    const choice = { family: inherited.family, link: inherited.members[0]!.link };
    return [{ own: choice, leastSquares: choice }];
  }

  const y = joined([source.y, labelledTarget?.y ?? []]);
  // A slope or a curvature in the label's units cannot be built into its log.
  const mayLink = !hasOtherLabels && curves.every((curve) => isScalable(curve) && !curve.curvature);
  const suits = (spec: FamilySpec): boolean => {
    const distribution = labels.classes.length > 0 ? undefined : distributionFor(spec);
    return distribution?.shape.suits?.(distribution.settings) ?? true;
  };
  return all
    .filter((family) =>
      fixed ? family.name === fixed : joined([y, heldBack?.y ?? []]).every((label) => holds(family, label)),
    )
    .map((family) => ({
      own: settle(family, y, mayLink),
      leastSquares: { ...settle(family, y, false), isLeastSquares: true },
    }))
    .filter(({ own }) => fixed ?? suits(own.family));
}

function refuseOutside(family: Family, { labels, source, labelledTarget }: PreparedTable, isInherited: boolean): void {
  for (const { table, y } of labelledTarget ? [source, labelledTarget] : [source]) {
    const row = y.findIndex((label) => !holds(family, label));
    if (row < 0) continue;
    const { has, words } = family.shape!.support!;
    throw new InputError(
      "BAD_LABELS",
      `${table.name}, ${placeOf(table, row)}: "${labels.column}" is ${textColumn(table, labels.column)[row]}, but under the ` +
        `family "${family.name}" each label must be ${has(y[row]!) ? `from ${SIZES.least} to ${SIZES.most}` : words}. Correct it, or ` +
        (isInherited ? "fit anew without --from, whose model has that family." : "leave out --family."),
    );
  }
}
