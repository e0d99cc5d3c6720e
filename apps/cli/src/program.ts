import { Command, InvalidArgumentError, Option } from "commander";
import manifest from "../package.json" with { type: "json" };
import type { DiagnoseFlags } from "./commands/diagnose.js";
import type { EvaluateFlags } from "./commands/evaluate.js";
import type { ExplainFlags } from "./commands/explain.js";
import type { ExportFlags } from "./commands/export.js";
import type { FitFlags } from "./commands/fit.js";
import type { InspectFlags } from "./commands/inspect.js";
import type { MonitorFlags } from "./commands/monitor.js";
import type { PredictFlags } from "./commands/predict.js";
import type { SuggestFlags } from "./commands/suggest.js";
import type { UpdateFlags } from "./commands/update.js";
import type { VerifyFlags } from "./commands/verify.js";
import type { WorkerFlags } from "./commands/worker.js";

// Commands are imported when they run, so that --help and usage errors do not wait for TensorFlow.js.

const METHODS =
  "auto, source-only, importance, label-shift, offset, dann, wdgrl, tat, tlda, coral, mmd, update, pooled, " +
  "target-only, fine-tune, adapters, mme, distill, aada, latent-domain, transport, jcpot, augment, hfa or mechanism";

/** An item in double quotes may hold commas, as in CSV. */
const ITEM = /(?<=^|,)(?:\s*"((?:[^"]|"")*)"\s*|[^,]*)(?:,|$)/gy;

function list(value: string, earlier: readonly string[] = []): string[] {
  const items = [...value.matchAll(ITEM)].map(
    ([item, quoted]) => quoted?.replaceAll('""', '"') ?? item.replace(/,$/, ""),
  );
  return [...earlier, ...items.map((item) => item.trim())];
}

/** The reader checks the names of the types. A column's name may hold "=". */
function types(value: string, earlier: Readonly<Record<string, string>> = {}): Record<string, string> {
  const given = new Map(Object.entries(earlier));
  // Quotes may stand around the name alone.
  for (const item of list(value.replace(/"(\s*=\s*\w+)(?=\s*(?:,|$))/g, '$1"'))) {
    const [, column, type] = /^(.+?)\s*=\s*(\w+)$/s.exec(item) ?? [];
    if (column === undefined || type === undefined)
      throw new InvalidArgumentError("Give COLUMN=TYPE, such as zip=category,month=number.");
    if ((given.get(column) ?? type.toLowerCase()) !== type.toLowerCase())
      throw new InvalidArgumentError(`Give "${column}" one type.`);
    given.set(column, type.toLowerCase());
  }
  return Object.fromEntries(given);
}

function seed(value: string): number {
  if (/^-?\d{1,15}$/.test(value)) return Number(value);
  throw new InvalidArgumentError("Give a whole number, such as 1.");
}

function count(value: string): number {
  if (/^[1-9]\d{0,14}$/.test(value)) return Number(value);
  throw new InvalidArgumentError("Give a whole number above 0, such as 10.");
}

function period(value: string): string | number {
  if (/^(?:day|week|month)$/i.test(value)) return value.toLowerCase();
  if (/^[1-9]\d{0,14}$/.test(value)) return Number(value);
  throw new InvalidArgumentError("Give day, week, month, or a number of rows such as 500.");
}

function share(value: string): number {
  if (Number(value) > 0 && Number(value) < 1) return Number(value);
  throw new InvalidArgumentError("Give a number between 0 and 1, such as 0.9.");
}

function levels(value: string, earlier: readonly number[] = []): number[] {
  const given = list(value).map(Number);
  if (given.every((level) => level > 0 && level < 1)) return [...earlier, ...given];
  throw new InvalidArgumentError("Give numbers between 0 and 1, with a decimal point, such as 0.05,0.5,0.95.");
}

function seconds(value: string): number {
  if (/^\d{1,9}(\.\d+)?$/.test(value)) return Number(value);
  throw new InvalidArgumentError("Give a number of seconds, such as 60.");
}

const coverage = (): Option =>
  new Option("--coverage <share>", "share of true labels that intervals or sets should hold")
    .argParser(share)
    .default(0.9);

const quantiles = (): Option =>
  new Option("--quantiles <levels>", "for amounts: more columns, comma-separated, such as 0.05,0.5").argParser(levels);

const sets = (): Option =>
  new Option("--sets <kind>", "marginal sets are smaller, but may miss a rare class (default: class)").choices([
    "class",
    "marginal",
  ]);

const cost = (): Option =>
  new Option("--cost <file>", "YAML or JSON, { TRUE_CLASS: { DECISION: cost } }, by which each row is decided");

const domain = (): Option => new Option("--domain <column>", "the column that says which domain each row is from");

const time = (): Option =>
  new Option("--time <column>", "the dates or numbers that order the rows (default: the model's)");

const report = (): Option =>
  new Option("--report <file.html>", "where to write the verdict and its charts as one page");

const reportCost = (): Option =>
  new Option("--cost <file>", "costs as for predict, for the report's chart of cost against threshold");

const task = (): Option =>
  new Option("--task <task>", "if the label does not show it").choices(["classification", "regression"]);

/** The flags that every command shares. */
function withCommonFlags(command: Command): Command {
  return command
    .addOption(
      new Option("--backend <name>", "where fit trains: wasm, cpu, node, node-gpu, webgpu or auto").default("wasm"),
    )
    .optionsGroup("Reading tables (CSV, TSV, JSON, JSON Lines, xlsx, Parquet; - is standard input):")
    .option("--delimiter <text>", 'what separates cells, such as ";" or tab')
    .addOption(new Option("--decimal <mark>", "the decimal mark").choices([".", ","]))
    .option("--encoding <name>", "the text's encoding, if not UTF-8, such as windows-1252")
    .option("--missing <words>", "more spellings of a missing cell, comma-separated, such as -999,-99.9", list)
    .option(
      "--type <column=type>",
      "number, date, boolean, category or text, comma-separated, such as zip=category",
      types,
    )
    .option("--no-header", 'the first row is data, and the columns are "column 1", "column 2", …')
    .option("--sheet <name>", "a workbook's sheet, by its name or its number from 1")
    .addOption(new Option("--date-format <order>", "the order of day, month and year").choices(["dmy", "mdy", "ymd"]));
}

export function createProgram(): Command {
  const program = new Command("shiftwise")
    .description(
      "Predict where the training data does not reach, with doubt that you can trust and rules that are proved.",
    )
    .version(manifest.version)
    .showHelpAfterError("Add --help to see the usage.")
    // A mistyped flag is quoted back, and may hold a queue's password.
    .configureOutput({ outputError: (text, write) => write(text.replace(/(:\/+)\S*@/g, "$1")) })
    .exitOverride();

  withCommonFlags(
    program
      .command("fit")
      .description("train a model on a table")
      .argument("<train>", "table of labelled rows")
      .requiredOption("--label <column>", "the column to predict")
      .requiredOption("--out <model>", "where to write the model")
      .option("--knowledge <file>", 'YAML or JSON list of rules, such as "- increasing: cement"')
      .option("--target <file>", "unlabelled rows from where the model will be used")
      .option("--labelled-target <file>", "a few rows from there that have labels (for hfa, in columns of their own)")
      .option("--domain <column>", "the column that says where each training row is from")
      .option("--time <column>", "the dates or numbers that say when each row is from, to predict later rows")
      .option("--weight <column>", "the column that says how much each row counts")
      .option("--exposure <column>", "a column that the label is in proportion to, such as years insured")
      .option("--family <name>", "auto, normal, student, count, gamma, lognormal or hurdle", "auto")
      .option("--from <model>", "a fitted model to go on from")
      .option("--method <name>", `how to adapt: ${METHODS}`, "auto")
      .addOption(
        new Option("--learner <name>", "one kind of model, in place of the blend of all three").choices([
          "auto",
          "network",
          "trees",
          "linear",
        ]),
      )
      .addOption(
        new Option("--effort <name>", "more time for less loss (default: normal)").choices(["quick", "normal", "best"]),
      )
      .addOption(
        new Option("--estimator <name>", "the density ratio for --method importance").choices([
          "classifier",
          "ulsif",
          "rulsif",
          "kulsif",
          "kliep",
        ]),
      )
      .option("--drop <columns>", "columns to leave out, comma-separated", list)
      .option("--keep-extreme-labels", "train on gross labels too, which are otherwise named and left out")
      .addOption(task())
      .addOption(
        new Option("--posterior <name>", "mean-field, low-rank, dropout, ensemble, sgld, laplace or map").default(
          "mean-field",
        ),
      )
      .option("--seed <number>", "decides every random draw", seed, 0)
      .option("--jobs <number>", "how many fits run at once (default: one for each core, up to 6)", count)
      .option("--queue <url>", "redis://… where shiftwise worker takes the fits")
      .option("--resume", "go on from the checkpoint that an unfinished fit left beside --out")
      .option("--checkpoint-every <seconds>", "the time between checkpoints (default: 10)", seconds)
      .addOption(report())
      .addOption(reportCost())
      .option("--json", "print the report as one JSON object"),
  ).action(async (train: string, flags: FitFlags) => (await import("./commands/fit.js")).runFit(train, flags));

  withCommonFlags(
    program
      .command("predict")
      .description("write predictions and their doubt as CSV or JSON Lines")
      .argument("<model>", "file that fit wrote")
      .argument("<data>", "table of rows to predict")
      .option("--out <file>", "where to write them, as JSON Lines if it ends in .jsonl (default: standard output)")
      .addOption(coverage())
      .addOption(quantiles())
      .addOption(sets())
      .addOption(cost())
      .addOption(domain())
      .option("--explain <number>", "also name so many columns that moved each prediction most, and by how much", count)
      .option("--jobs <number>", "how many threads predict a large file (default: one for each core, up to 6)", count)
      .option("--keep <columns>", "columns of the data to copy to the output, comma-separated", list),
  ).action(async (model: string, data: string, flags: PredictFlags) =>
    (await import("./commands/predict.js")).runPredict(model, data, flags),
  );

  withCommonFlags(
    program
      .command("evaluate")
      .description("score a model on labelled rows")
      .argument("<model>", "file that fit wrote")
      .argument("<labelled>", "table that has the label column")
      .addOption(coverage())
      .addOption(sets())
      .addOption(cost())
      .option("--by <column>", "also give the scores for each value of this column")
      .option("--weight <column>", "how much each row counts (default: the column that fit was given)")
      .addOption(domain())
      .option("--json", "print the scores as one JSON object"),
  ).action(async (model: string, labelled: string, flags: EvaluateFlags) =>
    (await import("./commands/evaluate.js")).runEvaluate(model, labelled, flags),
  );

  withCommonFlags(
    program
      .command("explain")
      .description("say how much each column adds to each prediction, by Shapley values")
      .argument("<model>", "file that fit wrote")
      .argument("<data>", "table of rows to explain")
      .option("--out <file>", "where to write every row's values, as CSV")
      .addOption(
        new Option("--of <output>", "what to explain (default: prediction)").choices([
          "prediction",
          "doubt",
          "unfamiliar",
        ]),
      )
      .option("--class <name>", "whose log-odds to explain (default: the positive class, or each row's predicted one)")
      .option(
        "--against <file>",
        "other rows, such as the source's, to say why the mean and the loss differ from theirs",
      )
      .addOption(domain())
      .option("--seed <number>", "decides every random draw", seed, 0)
      .addOption(report())
      .addOption(reportCost())
      .option("--json", "print the columns' importances as one JSON object"),
  ).action(async (model: string, data: string, flags: ExplainFlags) =>
    (await import("./commands/explain.js")).runExplain(model, data, flags),
  );

  withCommonFlags(
    program
      .command("monitor")
      .description("follow a model through new rows, period by period, and say when something is wrong")
      .argument("<model>", "file that fit or update wrote")
      .argument("<data>", "table of new rows, with labels for some, all or none")
      .option("--every <period>", "day, week, month, or a number of rows (default: what suits the data)", period)
      .addOption(time())
      .addOption(coverage())
      .addOption(sets())
      .addOption(domain())
      .option("--fail-on-alert", "exit with 1 if any period raises an alert")
      .addOption(report())
      .option("--json", "print the periods as one JSON object"),
  ).action(async (model: string, data: string, flags: MonitorFlags) =>
    (await import("./commands/monitor.js")).runMonitor(model, data, flags),
  );

  withCommonFlags(
    program
      .command("update")
      .description("give a model new labels, to correct its predictions and its doubt")
      .argument("<model>", "file that fit or update wrote")
      .argument("<labelled>", "table of new rows that have the label column")
      .requiredOption("--out <model>", "where to write the model, which may be the same file")
      .addOption(time())
      .addOption(domain())
      .option("--keep-extreme-labels", "learn from gross labels too, which are otherwise named and left out")
      .option("--seed <number>", "decides every random draw", seed, 0)
      .option("--json", "print the report as one JSON object"),
  ).action(async (model: string, labelled: string, flags: UpdateFlags) =>
    (await import("./commands/update.js")).runUpdate(model, labelled, flags),
  );

  withCommonFlags(
    program
      .command("diagnose")
      .description("say whether two tables differ, where, and what can be done about it")
      .argument("<source>", "table of the rows that you would train on")
      .argument("<target>", "table of rows from where the model will be used")
      .option("--label <column>", "the source's label, to check for changed class shares")
      .addOption(task())
      .option("--drop <columns>", "columns to leave out, comma-separated", list)
      .option("--weights <file>", "where to write one weight per source row, as CSV")
      .option("--seed <number>", "decides every random draw", seed, 0)
      .addOption(report())
      .option("--json", "print the findings as one JSON object"),
  ).action(async (source: string, target: string, flags: DiagnoseFlags) =>
    (await import("./commands/diagnose.js")).runDiagnose(source, target, flags),
  );

  withCommonFlags(
    program
      .command("suggest")
      .description("say which rows to label next")
      .argument("<model>", "file that fit wrote")
      .argument("<pool>", "table of unlabelled rows")
      .requiredOption("--count <number>", "how many rows to suggest", count)
      .option("--out <file>", "where to write them, as CSV (default: standard output)"),
  ).action(async (model: string, pool: string, flags: SuggestFlags) =>
    (await import("./commands/suggest.js")).runSuggest(model, pool, flags),
  );

  withCommonFlags(
    program
      .command("inspect")
      .description("show how a table is read, or what a model holds")
      .argument("<file>", "table, or file that fit wrote")
      .option("--json", "print it as one JSON object"),
  ).action(async (file: string, flags: InspectFlags) =>
    (await import("./commands/inspect.js")).runInspect(file, flags),
  );

  program
    .command("verify")
    .description("prove a model's rules from its weights, and search for rows that break them")
    .argument("<model>", "file that fit wrote")
    .option("--seed <number>", "decides the search", seed, 0)
    .option("--json", "print the findings as one JSON object")
    .action(async (model: string, flags: VerifyFlags) =>
      (await import("./commands/verify.js")).runVerify(model, flags),
    );

  program
    .command("export")
    .description("write a model as one graph that other languages can run, from raw columns to predict's outputs")
    .argument("<model>", "file that fit or update wrote")
    .addOption(new Option("--format <name>", "the graph's format").choices(["onnx"]).default("onnx"))
    .requiredOption("--out <file>", "where to write the graph")
    .addOption(coverage())
    .addOption(quantiles())
    .addOption(sets())
    .addOption(cost())
    .addOption(domain())
    .option("--json", "print the graph's inputs and outputs as one JSON object")
    .action(async (model: string, flags: ExportFlags) =>
      (await import("./commands/export.js")).runExport(model, flags),
    );

  program
    .command("worker")
    .description("run the jobs that fit --queue sends, until stopped")
    .addOption(
      new Option("--queue <url>", "redis://[user:password@]host[:port][/database]")
        .env("SHIFTWISE_QUEUE")
        .makeOptionMandatory(),
    )
    .option("--jobs <number>", "how many run at once (default: one for each core)", count)
    .action(async (flags: WorkerFlags) => (await import("./commands/worker.js")).runWorker(flags));

  return program;
}
