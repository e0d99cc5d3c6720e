import { InputError } from "@shiftwise/core";
import type { Task } from "@shiftwise/datasets";
import type { PreparedTable } from "../tables/prepare.js";
import type { Method } from "./method.js";
import { methodNamed, METHODS } from "./registry.js";

const FLAGS = {
  target: "unlabelled target rows (--target)",
  labelledTarget: "labelled target rows (--labelled-target)",
  domain: "a column of at least two source domains (--domain)",
};

/** By the task that a method is defined for. */
const WRONG_TASK: Readonly<Record<Task, string>> = {
  classification: "is defined on classes, and this label is an amount. Use another, such as auto",
  regression: "is defined on amounts, and this label has classes. Use another, such as augment",
};

const refusal = (name: string, problem: string): InputError =>
  new InputError("BAD_METHOD", `The method "${name}" ${problem}.`);

const those = (holds: (method: Method) => boolean | undefined): string =>
  Object.entries(METHODS)
    .flatMap(([name, method]) => (holds(method) ? [name] : []))
    .join(", ");

/** The method of this name, if it takes these options. `auto` is no method: it chooses among them. */
export function findMethod(
  name: string,
  given: { readonly estimator?: string; readonly from?: object },
): Method | undefined {
  const method = Object.hasOwn(METHODS, name) ? methodNamed(name) : undefined;
  if (!method && name !== "auto") throw refusal(name, `does not exist. Choose from auto, ${those(() => true)}`);
  if (given.estimator !== undefined && !method?.takesEstimator)
    throw refusal(name, `takes no --estimator. Leave it out, or use ${those((each) => each.takesEstimator)}`);
  if (given.from && method && !method.continues)
    throw refusal(
      name,
      `cannot go on from a fitted model. Leave out --from, or use one of ${those((each) => each.continues)}`,
    );
  return method;
}

/** Refuses, by name and before any training, a method that cannot work with these tables. */
export function checkMethod(name: string, tables: PreparedTable, hasStart: boolean): void {
  const { needs = [], task, check } = methodNamed(name);
  if (task && task !== tables.labels.task) throw refusal(name, WRONG_TASK[task]);
  const given = {
    target: tables.target !== undefined,
    // After a fitted model, the training table is the labelled target.
    labelledTarget: hasStart || (tables.labelledTarget ?? tables.foreign) !== undefined,
    domain: (tables.domains?.names.length ?? 0) > 1,
  };
  const lacking = needs.filter((need) => !given[need]);
  if (lacking.length > 0) throw refusal(name, `needs ${lacking.map((need) => FLAGS[need]).join(" and ")}`);
  check?.(tables, name);
}
