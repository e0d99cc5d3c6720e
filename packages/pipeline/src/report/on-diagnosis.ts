import { InputError } from "@shiftwise/core";
import type { Table } from "@shiftwise/datasets";
import type { Report } from "@shiftwise/report";
import type { Samples } from "@shiftwise/shift";
import type { Diagnosis } from "../diagnosis/diagnose.js";
import type { Findings } from "../diagnosis/findings.js";
import { quoted } from "../wording/words.js";
import { gravestFirst } from "./gravity.js";
import { shiftFigures, shiftSections } from "./shift.js";

/** The page's contents for what `diagnose` found in these tables. */
export function reportOnDiagnosis(diagnosis: Diagnosis, tables: Samples<Table>): Report {
  const { rows, columns, withoutSeparating, advice, warnings, weights } = diagnosis;
  if (tables?.source?.rows !== rows.source || tables.target?.rows !== rows.target)
    throw new InputError(
      "BAD_OPTION",
      "Those are not the tables that were compared. Pass the same { source, target }.",
    );
  const separating = quoted(columns.flatMap(({ name, separates }) => (separates ? [name] : [])));
  const reasons = withoutSeparating
    ? [`A row's table can be told from ${separating} alone.`, `On the other columns: ${headlineOf(withoutSeparating)}`]
    : [];
  const notes = [
    "Under these weights, the source's rows resemble the target's as far as they can.",
    ...(withoutSeparating ? [`They were found without ${separating}.`] : []),
  ];
  return {
    title: `Shiftwise: ${tables.source.name} compared with ${tables.target.name}`,
    verdict: { headline: headlineOf(diagnosis), figures: shiftFigures(diagnosis), reasons, advice },
    warnings: gravestFirst(warnings),
    ...shiftSections(diagnosis, tables),
    weights: (withoutSeparating ?? diagnosis).shifted ? { notes, values: weights } : undefined,
  };
}

function headlineOf({ shifted, overlap }: Findings): string {
  if (!shifted) return "The tables look alike: no difference beyond chance was found.";
  if (overlap === "good") return "The tables differ, but the source covers the target well.";
  return overlap === "poor"
    ? "The tables differ, and the source covers the target poorly."
    : "The tables differ, and the source does not cover the target.";
}
