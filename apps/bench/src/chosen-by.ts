import { InputError } from "@shiftwise/core";

/** Those of `all` that an environment variable lists with commas. Without the variable, all. */
export function chosenBy<Name extends string>(variable: string, all: readonly Name[]): readonly Name[] {
  const listed = (process.env[variable] ?? "").split(",").flatMap((name) => name.trim() || []);
  const unknown = listed.find((name) => !all.includes(name as Name));
  if (unknown !== undefined)
    throw new InputError("BAD_OPTION", `${variable} names "${unknown}". Choose from ${all.join(", ")}.`);
  return listed.length > 0 ? all.filter((name) => listed.includes(name)) : all;
}
