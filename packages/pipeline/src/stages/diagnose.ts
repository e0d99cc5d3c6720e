import { deriveKey } from "@shiftwise/core";
import { ignoredBy, scaleOf } from "@shiftwise/model/parts";
import { pairColumns } from "../diagnosis/columns.js";
import type { DiagnosisJobs } from "../diagnosis/diagnose.js";
import { diagnoseInBlocks } from "../diagnosis/in-blocks.js";
import { findOffsets } from "../diagnosis/offsets.js";
import type { Problem } from "../methods/problem.js";
import { taskOf } from "../tasks/registry.js";
import { aheadOf } from "../tables/timeline.js";

/** Stage 2: compares the source with the target, over the columns that the model may use. */
export async function diagnoseTarget(problem: Problem, jobs: DiagnosisJobs): Promise<Problem> {
  const { source, target, encoder, labels, rules } = problem.tables;
  if (!target || Math.min(target.rows, source.table.rows) < 2) return problem;
  const used = new Set(encoder.features.map(({ column }) => column));
  for (const column of ignoredBy(rules)) used.delete(column);
  // Times to come always differ, and would hide what else does.
  const time = aheadOf(problem.tables);
  if (time && used.size > 1) used.delete(time.column);
  const drop = source.table.columns.filter((column) => !used.has(column));
  const classes = taskOf(labels).classes(source.y);
  const options = { drop, seed: problem.seed, ...(classes && { label: labels.column, task: labels.task }) };
  const { diagnosis, tables } = await diagnoseInBlocks(jobs, { source: source.table, target }, options, classes);

  const offsets = diagnosis.shifted
    ? findOffsets(pairColumns(tables, drop).pairs, diagnosis, deriveKey(problem.budget.key, "offsets"))
    : { columns: [], sizes: [], explains: false };
  const byFeature = encoder.features.flatMap(({ column, role }, feature): [number, number][] => {
    const size = role === "value" ? offsets.sizes[offsets.columns.indexOf(column)] : undefined;
    return size === undefined ? [] : [[feature, size / scaleOf(encoder, column).deviation]];
  });
  return { ...problem, shift: { diagnosis, offsets, byFeature: new Map(byFeature) } };
}
