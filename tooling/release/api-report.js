// A package's public API as text: its built declarations without comments, in an order that no refactoring changes.
import { join } from "node:path";
import ts from "typescript";
import { entryPoints, packages } from "./workspace.js";

const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed });
const byName = (a, b) => (a.name < b.name ? -1 : 1);
const fenced = (lines) => ["```ts", ...lines, "```"].join("\n");

function statementOf(node) {
  while (node.parent && !ts.isSourceFile(node.parent)) node = node.parent;
  return node;
}

function print(declaration) {
  const text = printer.printNode(ts.EmitHint.Unspecified, statementOf(declaration), declaration.getSourceFile());
  return text.replace(/^declare /, "").replace(/^(?: {4})+/gm, (indent) => indent.slice(indent.length / 2));
}

function report(manifest, program) {
  const checker = program.getTypeChecker();
  const resolve = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
  const ownerOf = ({ declarations = [] }) =>
    packages.find(({ folder }) => declarations[0]?.getSourceFile().fileName.startsWith(join(folder, "dist")));
  const exported = new Set();

  const sections = entryPoints(manifest).map(({ specifier, types }) => {
    const file = program.getSourceFile(join(manifest.folder, types));
    if (!file) throw new Error(`${specifier} has no declarations. Run \`npm run build\`.`);
    const lines = checker
      .getExportsOfModule(checker.getSymbolAtLocation(file))
      .sort(byName)
      .flatMap((alias) => {
        const symbol = resolve(alias);
        const owner = ownerOf(symbol);
        if (owner !== manifest) return `export { ${alias.name} }; // from ${owner?.name ?? "a dependency"}`;
        exported.add(symbol);
        const renamed = symbol.name === alias.name ? [] : `export { ${symbol.name} as ${alias.name} };`;
        return symbol.declarations.map(print).concat(renamed);
      });
    return `## ${specifier}\n\n${fenced(lines)}`;
  });

  // A change to a type that an export mentions breaks users too. The loop also visits what it adds.
  const reached = new Set(exported);
  function visit(node) {
    const found = ts.isIdentifier(node) && checker.getSymbolAtLocation(node);
    const symbol = found && resolve(found);
    const named = ts.SymbolFlags.Type | ts.SymbolFlags.Function | ts.SymbolFlags.BlockScopedVariable;
    if (symbol && symbol.flags & named & ~ts.SymbolFlags.TypeParameter & ~ts.SymbolFlags.EnumMember)
      if (ownerOf(symbol) === manifest) reached.add(symbol);
    ts.forEachChild(node, visit);
  }
  for (const { declarations } of reached) declarations.forEach(visit);
  const hidden = [...reached].filter((symbol) => !exported.has(symbol)).sort(byName);
  if (hidden.length > 0)
    sections.push(`## Mentioned, not exported\n\n${fenced(hidden.flatMap((each) => each.declarations.map(print)))}`);

  return [`# The public API of ${manifest.name}`, "Written by `npm run sync`.", ...sections].join("\n\n") + "\n";
}

/** The text of each library's report, by its path from the root. */
export function apiReports() {
  const libraries = packages.filter((manifest) => entryPoints(manifest).length > 0);
  const files = libraries.flatMap((manifest) => entryPoints(manifest).map(({ types }) => join(manifest.folder, types)));
  const options = { noLib: true, types: [], moduleResolution: ts.ModuleResolutionKind.Bundler };
  const program = ts.createProgram(files, options);
  return Object.fromEntries(libraries.map((manifest) => [`api/${manifest.id}.md`, report(manifest, program)]));
}
