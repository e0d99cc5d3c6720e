// What `auto` says about a shift.
import type { Shift } from "../diagnosis/shift.js";
import type { Problem } from "../methods/problem.js";
import { relevanceOf } from "../methods/weights.js";
import { aheadOf } from "../tables/timeline.js";
import { percent, quoted } from "../wording/words.js";

/** The offset that `auto` removes stays removed, whatever it goes on to choose. */
export function describeOffset({ shift, adaptation }: Problem): string[] {
  if (adaptation?.undoes !== "offset") return [];
  return [
    `A constant offset in ${quoted(shift!.offsets.columns)} explains the shift, and the labelled target rows confirm it. So it is removed.`,
  ];
}

export function describeShift(problem: Problem): string[] {
  const { shift, adaptation } = problem;
  if (!shift) return [];
  const { diagnosis } = shift;
  if (!diagnosis.shifted && aheadOf(problem.tables)) return ["Apart from its time, the target looks like the source."];
  if (!diagnosis.shifted) return ["The target looks like the source, so there is nothing to adapt to."];
  if (adaptation?.undoes === "class shares")
    return ["Changed class shares explain the shift, so the classes are weighted to the target's estimated shares."];
  if (adaptation?.undoes) return describeOffset(problem);
  const moved = diagnosis.columns.flatMap(({ name, shifted }) => (shifted ? [name] : [])).slice(0, 3);
  return [
    `The target differs from the source${moved.length > 0 ? `, most in ${quoted(moved)}` : ""}. The source has rows like ${percent(1 - diagnosis.uncoveredShare)} of it.`,
    ...describeUnsettled(shift, problem.heldBack !== undefined),
    ...(relevanceOf(diagnosis)
      ? []
      : ["That is too little for weighting its rows to help, so the model is not adapted."]),
  ];
}

/** For a user who knows the cause: the flags for the explanations that fit, but that `auto` may not act on. */
function describeUnsettled({ offsets, diagnosis }: Shift, hasLabels: boolean): string[] {
  const doubt = hasLabels ? "the labelled target rows do not confirm it" : "so would a real change";
  const offset = `A constant offset in ${quoted(offsets.columns)} would explain this, but ${doubt}. If an instrument is the cause, use --method offset.`;
  const shares =
    "Changed class shares would explain this, but so might a real move under the same rule. If only the shares changed, use --method label-shift.";
  return [...(offsets.explains ? [offset] : []), ...(diagnosis.classShift?.doubt ? [shares] : [])];
}
