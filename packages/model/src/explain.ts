export { explain, explainerOfChunks, type ExplainOptions, type Explanations } from "./explaining/explain.js";
