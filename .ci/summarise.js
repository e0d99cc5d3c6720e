// Prints "N passed, N failed" from each workspace package's test report. The arguments are the steps that failed.
import { existsSync, readdirSync, readFileSync } from "node:fs";

function readJson(file) {
  try {
    return JSON.parse(readFileSync(file, "utf8"));
  } catch {
    return undefined;
  }
}

const foldersIn = (parent) => (existsSync(parent) ? readdirSync(parent).map((name) => `${parent}/${name}`) : []);
const tested = [...foldersIn("packages"), ...foldersIn("apps"), "examples"]
  .filter((folder) => readJson(`${folder}/package.json`)?.scripts?.test)
  .concat("tooling/release");

let passed = 0;
let skipped = 0;
const failures = [];
for (const folder of tested) {
  const report = readJson(`${folder}/.reports/tests.json`);
  if (!report) {
    failures.push(`${folder}: its tests left no report`);
    continue;
  }
  passed += report.numPassedTests;
  skipped += report.numPendingTests;
  for (const file of report.testResults) {
    const failed = file.assertionResults.filter(({ status }) => status === "failed");
    failures.push(...failed.map(({ fullName }) => `${folder}: ${fullName}`));
    // A file that does not load, or whose hook throws, fails without a failed test.
    if (file.status === "failed" && failed.length === 0) failures.push(`${folder}: ${file.name}`);
  }
}

// A step that runs tests counts by itself only where the reports do not explain its failure.
const explained = new Set(failures.map((failure) => (failure.startsWith("tooling/release") ? "packages" : "test")));
const steps = process.argv.slice(2).filter((step) => !explained.has(step));
failures.push(...steps.map((step) => `the ${step} step`));

for (const failure of failures) console.log(`FAILED ${failure}`);
if (skipped > 0) console.log(`${skipped} skipped`);
console.log(`${passed} passed, ${failures.length} failed`);
if (failures.length > 0) process.exitCode = 1;
