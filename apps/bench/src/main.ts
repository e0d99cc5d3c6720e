import { isInputError } from "@shiftwise/core";
import { Argument, Command, CommanderError, InvalidArgumentError } from "commander";
import { BENCHMARKS } from "./benchmarks/index.js";
import { runOnThreads } from "./seed-jobs.js";

interface RunFlags {
  readonly quick?: boolean;
  readonly validate?: boolean;
  readonly seeds?: number;
  readonly jobs?: number;
  readonly json?: boolean;
}

function count(value: string): number {
  if (/^[1-9]\d{0,3}$/.test(value)) return Number(value);
  throw new InvalidArgumentError("Give a whole number from 1 to 9999.");
}

async function run(name: string, { quick = false, validate = false, seeds, jobs, json }: RunFlags): Promise<void> {
  const benchmark = BENCHMARKS.find((each) => each.name === name)!;
  const settings = { quick, validate, seeds, log: console.error };
  const worker = new URL("./seed-worker.js", import.meta.url);
  const result = await runOnThreads(benchmark, settings, { worker, jobs: quick ? 1 : jobs });
  console.log(JSON.stringify({ name, ...result }, null, json ? undefined : 2));
}

const program = new Command("shiftwise-bench").description("Shiftwise's benchmarks.").exitOverride();
program
  .command("list")
  .description("name the benchmarks")
  .action(() => BENCHMARKS.forEach(({ name, summary }) => console.log(`${name.padEnd(20)}${summary}`)));
program
  .command("run")
  .description("run one, and print its figures as one JSON object")
  .addArgument(new Argument("<name>").choices(BENCHMARKS.map(({ name }) => name)))
  .option("--quick", "run the same code small")
  .option("--validate", "score on held-out training rows, not on the test set")
  .option("--seeds <count>", "how many seeds to average over", count)
  .option("--jobs <count>", "how many seeds run at once (default: one for each core)", count)
  .option("--json", "print it on one line")
  .action(run);

try {
  await program.parseAsync();
} catch (error) {
  if (isInputError(error)) console.error(`error: ${error.message}`);
  else if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
}
