// `npm run lint` runs these rules on every package's source. tooling/eslint/layers.js orders the packages themselves.
export default {
  forbidden: [
    { name: "no-file-circle", severity: "error", from: {}, to: { circular: true } },
    { name: "no-folder-circle", severity: "error", scope: "folder", from: {}, to: { circular: true } },
  ],
  options: {
    includeOnly: "^packages/[^/]+/src/",
    // Imports of types count too.
    tsPreCompilationDeps: true,
    skipAnalysisNotInRules: true,
  },
};
