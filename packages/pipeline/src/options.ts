import { InputError } from "@shiftwise/core";

const plain = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, "");

/** A misspelled option would otherwise be passed over, and its default used in silence. */
export function refuseUnknown<Options extends object>(
  caller: string,
  options: Options | undefined,
  known: Readonly<Record<keyof Options, true>>,
): void {
  const names = Object.keys(known);
  if (options !== undefined && (typeof options !== "object" || options === null))
    throw new InputError("BAD_OPTION", `The options of ${caller} are not an object. Give { ${names[0]}: … }.`);
  const unknown = Object.keys(options ?? {}).find((name) => !names.includes(name));
  if (unknown === undefined) return;
  const meant = names.find((name) => plain(name) === plain(unknown));
  throw new InputError(
    "BAD_OPTION",
    `${caller} has no option "${unknown}". ${meant ? `Write "${meant}"` : `Choose from ${names.join(", ")}`}.`,
  );
}
