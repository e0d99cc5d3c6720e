import { writeOutput } from "@shiftwise/pipeline/node";

/** To the file `out`, or else to standard output. `what` says what the text holds. */
export async function writeResult(text: string, out: string | undefined, what: string): Promise<void> {
  if (out === undefined) process.stdout.write(text);
  else {
    await writeOutput(out, text);
    console.error(`Wrote ${what} to ${out}`);
  }
}
