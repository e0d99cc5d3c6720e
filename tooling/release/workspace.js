// The published packages, as their manifests describe them. Needs nothing installed, since `prepare.js` uses it first.
import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";

export const root = join(import.meta.dirname, "../..");
export const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));

/** Each manifest, with its `folder` and its name without the scope as `id`. */
export const packages = ["packages", "apps"]
  .flatMap((parent) => readdirSync(join(root, parent)).map((name) => join(root, parent, name)))
  .filter((folder) => existsSync(join(folder, "package.json")))
  .map((folder) => ({ ...readJson(folder, "package.json"), folder }))
  .filter((manifest) => !manifest.private)
  .map((manifest) => ({ ...manifest, id: manifest.name.split("/")[1] }));

export const cli = packages.find(({ id }) => id === "cli");

/** A package, and all those of the workspace that it needs at run time. */
export function withDependencies(manifest) {
  const used = packages.filter(({ name }) => manifest.dependencies?.[name]);
  return [...new Set([manifest, ...used.flatMap(withDependencies)])];
}

/** What users can import from a package, and the file in the package that declares each. */
export const entryPoints = ({ name, exports = {} }) =>
  Object.entries(exports)
    .filter(([, { types }]) => types)
    .map(([subpath, { types }]) => ({ specifier: name + subpath.slice(1), types }));

/** Gives a command's standard output, or throws with all that it printed. */
export async function run(command, args, { cwd = root, env = {} } = {}) {
  // `npm run` passes on this repository's prefix and script details, which would mislead an npm in another folder.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^npm_(package|lifecycle|config_local)_/.test(name),
  );
  const options = { cwd, env: { ...Object.fromEntries(inherited), ...env }, maxBuffer: 2 ** 26 };
  try {
    return (await promisify(execFile)(command, args, options)).stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout ?? ""}`.trim(), { cause: error });
  }
}

/** The pinned pnpm, which need not be installed. */
export const pnpm = (args, options) => run("npm", ["run", "-s", "pnpm", "--", ...args], options);
