import { library } from "@shiftwise/tsup-config";

export default library(["", "adapt/", "density-ratio/", "latent-domain/"].map((folder) => `src/${folder}index.ts`));
