// The build makes this a chunk of its own, which a bundler leaves out where no function needs it.
export { EigenvalueDecomposition, Matrix } from "ml-matrix";
