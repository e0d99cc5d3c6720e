// Remakes docs/report.png from the report that cars.js has written. `.ci/install-browser` installs the Chromium for it.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { findChromium } from "@shiftwise/vitest-config/chromium";
import { chromium } from "playwright-core";

const WIDTH = 1000;

const executablePath = findChromium("the report's picture");
if (!executablePath) process.exit(1);

const browser = await chromium.launch({ executablePath });
try {
  const page = await browser.newPage({ viewport: { width: WIDTH, height: 800 }, colorScheme: "light" });
  await page.goto(pathToFileURL("output/cars-report.html").href);
  // Down to the end of the first charts.
  const { y, height } = await page.locator("figure").first().boundingBox();
  const clip = { x: 0, y: 0, width: WIDTH, height: Math.ceil(y + height) };
  await page.screenshot({ path: join(import.meta.dirname, "../docs/report.png"), clip, fullPage: true });
} finally {
  await browser.close();
}
