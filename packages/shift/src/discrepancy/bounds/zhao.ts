import { checkUpTo } from "./terms.js";

/** Jensen-Shannon divergences between the two domains, in bits. */
export interface ZhaoEvidence {
  /** Of the class shares. Leave it out if the target's are unknown. */
  readonly labels?: number | null;
  /** Of the features that the classifier sees. Too low an estimate makes the bound too high. */
  readonly features: number;
}

export interface JointErrorFloor {
  /** The roots of the two divergences. */
  readonly terms: { readonly labels: number | null; readonly features: number };
  /** No classifier on these features has a lower sum of source and target error. `null` while `labels` is unknown. */
  readonly bound: number | null;
  /** Whether the bound is 0, as it is when the features differ at least as much as the labels. */
  readonly vacuous: boolean;
}

/** Zhao et al. (2019): ½ (√labels − √features)². Aligning the features of domains whose class shares differ forces errors. */
export function zhaoBound(evidence: ZhaoEvidence): JointErrorFloor {
  const features = Math.sqrt(checkUpTo("features", evidence.features, 1));
  if (evidence.labels === undefined || evidence.labels === null)
    return { terms: { labels: null, features }, bound: null, vacuous: features === 1 };
  const labels = Math.sqrt(checkUpTo("labels", evidence.labels, 1));
  return { terms: { labels, features }, bound: Math.max(0, labels - features) ** 2 / 2, vacuous: labels <= features };
}
