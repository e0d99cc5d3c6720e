// Reads the JSON of a turbo dry run from standard input, and fails unless every task would be a cache hit.
import { json } from "node:stream/consumers";

const plan = await json(process.stdin);
const tasks = plan.tasks.filter(({ command }) => command !== "<NONEXISTENT>");
const misses = tasks.filter(({ cache }) => cache.status !== "HIT");

console.log(`${tasks.length - misses.length} of ${tasks.length} tasks are cache hits.`);
for (const { taskId } of misses) console.error(`${taskId} would run again. Does a task write a file that git sees?`);
if (tasks.length === 0 || misses.length > 0) process.exitCode = 1;
