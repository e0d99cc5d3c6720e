import { InputError } from "@shiftwise/core";
import { amountFamily } from "./amounts.js";
import { categorical } from "./categorical.js";
import { count } from "./count.js";
import type { Distribution } from "../distribution/distribution.js";
import type { Family, FamilySpec } from "./family.js";
import { gamma } from "./gamma.js";
import { hurdle } from "./hurdle.js";
import { lognormal } from "./lognormal.js";
import { normal } from "./normal.js";
import { student } from "./student.js";

/** The first is the usual one. */
const AMOUNTS = { normal, student, count, gamma, lognormal, hurdle };

export type FamilyName = keyof typeof AMOUNTS;

export const FAMILIES: readonly Family[] = [...Object.values(AMOUNTS).map(amountFamily), categorical];

/** The distribution of a family of amounts. */
export const distributionFor = (spec: FamilySpec): Distribution => familyNamed(spec.name).bind(spec).distribution!;

export function familyNamed(name: string): Family {
  const family = FAMILIES.find((each) => each.name === name);
  if (family) return family;
  throw new InputError("BAD_OPTION", `there is no family "${name}"`);
}
