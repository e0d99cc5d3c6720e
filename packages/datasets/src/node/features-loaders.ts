export { loadOfficeCaltech, type OfficeCaltechDomain, type OfficeCaltechFeatures } from "./office-caltech.js";
