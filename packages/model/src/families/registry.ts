import { InputError } from "@shiftwise/core";
import type { Task } from "@shiftwise/table";
import { categorical } from "./categorical.js";
import type { Family } from "./family.js";
import { normal } from "./normal.js";

/** A fit takes the first one that supports its labels, so the narrowest come first. */
const FAMILIES: readonly Family[] = [normal, categorical];

export const familyFor = (task: Task, labels: Float64Array): Family =>
  FAMILIES.find((family) => family.task === task && family.supports(labels))!;

export function familyNamed(name: string): Family {
  const family = FAMILIES.find((each) => each.name === name);
  if (family) return family;
  throw new InputError("BAD_OPTION", `there is no family "${name}"`);
}
