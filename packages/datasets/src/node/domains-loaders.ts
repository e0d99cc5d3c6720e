export { rotateImages } from "../images/rotate.js";
export { loadRotatedMnist, type RotatedImages } from "./rotated-mnist.js";
