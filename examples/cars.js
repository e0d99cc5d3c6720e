// Trains on American cars and predicts the fuel economy of European and Japanese ones, with and without one rule.
// The default method, auto, decides whether to adapt, and the report shows why.
import { mkdir, readFile } from "node:fs/promises";
import { relative, resolve } from "node:path";
import { tableFromRecords } from "@shiftwise/datasets";
import { fitTable, predictionsToCsv } from "@shiftwise/pipeline";
import { writeOutput } from "@shiftwise/pipeline/node";
import { reportOnFit, reportToHtml } from "@shiftwise/pipeline/report";

const label = "Miles_per_Gallon";
const cars = JSON.parse(await readFile(new URL("../data/cars.json", import.meta.resolve("vega-datasets")), "utf8"));
const carsFrom = (origins, name) =>
  tableFromRecords(
    cars.filter((car) => origins.includes(car.Origin) && car[label] !== null),
    name,
  );
const source = carsFrom(["USA"], "the American cars");
const target = carsFrom(["Europe", "Japan"], "the European and Japanese cars");

console.log(
  `Training on ${source.rows} American cars to predict the ${label} of ${target.rows} from Europe and Japan.`,
);
console.log("The rule: fuel economy falls as weight rises.\n");

// Fitting never reads the target's label column. Only evaluate does.
const options = { label, target, drop: ["Name", "Origin"] };
const plain = await fitTable(source, options);
const ruled = await fitTable(source, { ...options, knowledge: [{ decreasing: "Weight_in_lbs" }] });

const percent = (share) => `${(100 * share).toFixed(1)}%`;
const line = (name, ...cells) => console.log(name.padEnd(18) + cells.map((cell) => cell.padStart(20)).join(""));
line("", "error (RMSE, mpg)", "90% coverage", "interval width");
for (const [name, { model }] of Object.entries({ "Without the rule": plain, "With the rule": ruled })) {
  const { rmse, coverage, meanWidth } = await model.evaluate(target);
  line(name, rmse.toFixed(2), percent(coverage), meanWidth.toFixed(1));
}

const { method, reasons, rules, compiled, warnings } = ruled.report;
console.log([`\nauto chose ${method}.`, ...reasons].join("\n  "));
console.log(`With the rule, the model breaks it for ${percent(rules[0].target.share)} of the target's cars.`);
console.log(`Training ran ${compiled ? "on the compiled step" : "eagerly"}.`);
for (const { message } of warnings) console.error(`warning: ${message}`);

const folder = process.argv[2] ?? "output";
const [modelPath, predictionsPath] = ["cars.safetensors", "cars-predictions.csv"].map((name) => resolve(folder, name));
await mkdir(folder, { recursive: true });
await writeOutput(modelPath, await ruled.model.toBytes());
const predictions = await ruled.model.predict(target);
await writeOutput(predictionsPath, predictionsToCsv(predictions, { table: target, keep: ["Name", "Origin", label] }));
console.log(`Wrote the model to ${relative(".", modelPath)} and its predictions to ${relative(".", predictionsPath)}.`);

const reportPath = resolve(folder, "cars-report.html");
await writeOutput(reportPath, reportToHtml(await reportOnFit(ruled, { source, target })));
console.log(`Wrote the report to ${relative(".", reportPath)}. Open it in a browser.`);
