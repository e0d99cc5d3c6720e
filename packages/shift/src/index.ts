export {
  type Classifier,
  type ClassifierKind,
  type ClassifierOptions,
  crossPredict,
  fitClassifier,
  type LabelledRows,
  restoreClassifier,
} from "./classifier/classifier.js";
export { type DomainClassifier, domainClassifier, type DomainClassifierOptions } from "./classifier/domain.js";
export type { ClassifierState } from "./classifier/state.js";
export type { Samples } from "./samples.js";
