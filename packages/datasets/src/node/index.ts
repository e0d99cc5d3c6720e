export { type AmazonCategory, loadAmazonReviews } from "./amazon-reviews.js";
export { readBytes, readSvmlight } from "./files.js";
export { loadDecoyMnist, loadFashionMnist, loadMnist } from "./mnist.js";
export { loadOfficeCaltech, type OfficeCaltechDomain, type OfficeCaltechFeatures } from "./office-caltech.js";
export { loadRotatedMnist, type RotatedImages } from "./rotated-mnist.js";
export { readTable, readTableOrModel, withChunkedTable } from "./table-files.js";
export { loadTable, type TableName } from "./tables.js";
export { loadUciRegression, type SplitRegression, type UciRegressionName } from "./uci-regression.js";
export { loadUsps } from "./usps.js";
