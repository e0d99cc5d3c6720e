import { InputError } from "@shiftwise/core";
import { checkOutput, writeOutput } from "@shiftwise/pipeline/node";

const OTHER_FORMAT = /\.(?:jsonl?|ndjson|tsv|xlsx?|parquet|gz|zip)$/i;

/** As `checkOutput`, for a table that is always CSV. Under another format's name it would mislead whatever opens it. */
export async function checkCsvOutput(path: string | undefined, inputs: readonly string[]): Promise<void> {
  if (path === undefined) return;
  await checkOutput(path, inputs);
  if (OTHER_FORMAT.test(path))
    throw new InputError("BAD_OUTPUT", `Cannot write "${path}": this table is written as CSV. End the name in .csv.`);
}

/** To the file `out`, or else to standard output. `what` says what the text holds. */
export async function writeResult(text: string, out: string | undefined, what: string): Promise<void> {
  if (out === undefined) process.stdout.write(text);
  else {
    await writeOutput(out, text);
    console.error(`Wrote ${what} to ${out}`);
  }
}
