import { InputError } from "./errors.js";

const plain = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, "");

/** Returns the options. A misspelled one would otherwise be passed over, and its default used in silence. */
export function refuseUnknown<Options extends object | undefined>(
  caller: string,
  options: Options,
  known: Readonly<Record<keyof NonNullable<Options>, true>>,
): Options {
  const names = Object.keys(known);
  if (options !== undefined && (typeof options !== "object" || options === null))
    throw new InputError("BAD_OPTION", `The options of ${caller} are not an object. Give { ${names[0]}: … }.`);
  const unknown = Object.keys(options ?? {}).find((name) => !names.includes(name));
  if (unknown === undefined) return options;
  const meant = names.find((name) => plain(name) === plain(unknown));
  throw new InputError(
    "BAD_OPTION",
    `${caller} has no option "${unknown}". ${meant ? `Write "${meant}"` : `Choose from ${names.join(", ")}`}.`,
  );
}
