import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

/** The folder of the installed package that a file belongs to. */
const packageOf = (file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0];

function licenceOf(folder) {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  if (!file) throw new Error(`${folder} has no licence, so it cannot be bundled.`);
  return readFileSync(join(folder, file), "utf8");
}

/** Writes each licence once, under the names of the bundled packages that have it. */
function writeLicences({ inputs }) {
  const names = new Map();
  for (const folder of new Set(Object.keys(inputs).flatMap((file) => packageOf(file) ?? []))) {
    const text = licenceOf(folder);
    names.set(text, [...(names.get(text) ?? []), basename(folder)]);
  }
  const parts = [...names].map(([text, own]) => `${own.sort().join(", ")}:\n\n${text}`);
  writeFileSync("dist/bundled.LICENSE", parts.sort().join("\n\n"));
}

/**
 * Options that put the parts in use of these packages into the build, with their licences. It is for packages that Node is
 * slow to import, since they are CommonJS or many small files. `entries` names another file to start from.
 */
export function bundling(names, entries = {}) {
  let metafile;
  const record = (build) => {
    build.initialOptions.metafile = true;
    build.onEnd((result) => void (metafile = result.metafile));
  };
  return {
    noExternal: names,
    esbuildPlugins: [{ name: "bundled", setup: record }],
    esbuildOptions(options) {
      options.alias = Object.fromEntries(
        Object.entries(entries).map(([name, file]) => [name, `./node_modules/${name}/${file}`]),
      );
    },
    onSuccess: async () => writeLicences(metafile),
  };
}
