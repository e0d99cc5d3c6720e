export {
  type Classifier,
  type ClassifierKind,
  type ClassifierOptions,
  crossPredict,
  fitClassifier,
  type LabelledRows,
  restoreClassifier,
} from "./classifier.js";
export { type DomainClassifier, domainClassifier, type DomainClassifierOptions } from "./domain.js";
export type { ClassifierState } from "./state.js";
