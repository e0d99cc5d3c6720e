export { fromLayersModel, type FromLayersOptions, type WrappedModel } from "./from-layers-model.js";
export { toLayersModel, type ToLayersOptions } from "./to-layers-model.js";
