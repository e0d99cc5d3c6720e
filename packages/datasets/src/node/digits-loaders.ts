export { cropImages, resizeImages } from "../images/resize.js";
export { loadUsps } from "./usps.js";
