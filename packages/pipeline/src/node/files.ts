import { access, constants, realpath, stat, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { InputError, ShiftwiseError } from "@shiftwise/core";
import { readBytes } from "@shiftwise/datasets/node";
import type { Rule } from "@shiftwise/domain-losses";
import { type Costs, loadModel, type TableModel } from "@shiftwise/model";
import writeFileAtomic from "write-file-atomic";

export async function readModel(path: string): Promise<TableModel> {
  return loadModel(await readBytes(path), { name: path });
}

async function readText(path: string): Promise<string> {
  const bytes = await readBytes(path);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new InputError("BAD_ENCODING", `${path} is not UTF-8 text. Save it again as UTF-8.`);
  }
}

export async function readKnowledge(path: string): Promise<Rule[]> {
  const text = await readText(path);
  // Loaded here, so that a program that only predicts never loads TensorFlow.js.
  const { parseKnowledge } = await import("@shiftwise/domain-losses");
  return parseKnowledge(text, path);
}

/** A YAML or JSON file of `{ TRUE_CLASS: { DECISION: cost } }`. The model checks its classes and costs. */
export async function readCosts(path: string): Promise<Costs> {
  const [text, { parse }] = await Promise.all([readText(path), import("yaml")]);
  try {
    // A class such as 007 or null must stay as it is written.
    return (parse(text, { stringKeys: true, logLevel: "error" }) ?? {}) as Costs;
  } catch (cause) {
    const [problem] = (cause as Error).message.split("\n");
    throw new InputError("BAD_COSTS", `${path} is not YAML or JSON: ${problem!.replace(/:$/, "")}. Correct it.`, {
      cause,
    });
  }
}

/** Refuses, before any work is done, an output path that cannot be written or that would replace one of `inputs`. */
export async function checkOutput(path: string, inputs: readonly string[] = []): Promise<void> {
  const refuse = (problem: string): InputError => new InputError("BAD_OUTPUT", `Cannot write "${path}": ${problem}.`);
  const [existing, folder, ...read] = await Promise.all(
    // Standard input may be redirected from a file.
    [path, dirname(path), ...inputs.map((input) => (input === "-" ? "/dev/stdin" : input))].map((each) =>
      stat(each).catch(() => undefined),
    ),
  );
  if (path === "" || path === "-" || /[/\\]$/.test(path) || existing?.isDirectory())
    throw refuse("that is no file's name. Name a file");
  if (!folder?.isDirectory()) throw refuse(`there is no folder ${dirname(path)}. Create it, or choose another`);
  if (existing?.isFile() && read.some((input) => input?.ino === existing.ino && input.dev === existing.dev))
    throw refuse("it is one of the inputs. Choose another name");
  // A file is replaced from beside it, so its folder must be writable too.
  const places = existing ? [path, ...(existing.isFile() ? [dirname(await realpath(path))] : [])] : [dirname(path)];
  await Promise.all(places.map((place) => access(place, constants.W_OK))).catch(() => {
    throw refuse("permission is denied. Choose another place");
  });
}

/** By the system's error code. */
const WRITE_FAULTS: Readonly<Record<string, string>> = {
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "the file would be larger than the system allows",
};

/** Replaces the file in one move, so that a failure leaves the earlier one whole. `contents` may come in pieces. */
export async function writeOutput(
  path: string,
  contents: string | Uint8Array | AsyncIterable<string | Uint8Array>,
): Promise<void> {
  await checkOutput(path);
  const existing = await stat(path).catch(() => undefined);
  const fill = (file: string): Promise<void> => writeFile(file, contents);
  try {
    // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
    if (existing && !existing.isFile()) await fill(path);
    // The library's own write takes a short count for success, and that is how a disk that fills up answers.
    // eslint-disable-next-line @typescript-eslint/no-misused-promises -- it awaits the hook, though its types say void
    else await writeFileAtomic(path, "", { tmpfileCreated: fill });
  } catch (cause) {
    const fault = WRITE_FAULTS[(cause as NodeJS.ErrnoException).code ?? ""];
    if (!fault) throw cause;
    throw new ShiftwiseError("DISK_FULL", `Cannot write "${path}": ${fault}. Make room, or choose another place.`, {
      cause,
    });
  }
}
