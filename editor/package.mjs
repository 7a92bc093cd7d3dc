// Usage: node package.mjs JUDGE VSIX [PLATFORM]
//
// Packs the extension with that binary and the browser's extension. PLATFORM is like linux-x64.

import { cpSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";

import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

const [judge, vsix, target] = process.argv.slice(2);
const here = import.meta.dirname;
const stage = mkdtempSync(join(tmpdir(), "judge-vsix-"));
process.on("exit", () => rmSync(stage, { recursive: true }));

const common = {
  absWorkingDir: here,
  bundle: true,
  minify: true,
  metafile: true,
  outdir: join(stage, "dist"),
};
await build({
  ...common,
  entryPoints: ["src/extension.ts"],
  platform: "node",
  external: ["vscode"],
});
const { metafile } = await build({
  ...common,
  entryPoints: ["panel.tsx", "panel.css", "statement.tsx", "statement.css"].map(
    (it) => `webview/${it}`,
  ),
  // Chromium takes the first of KaTeX's three kinds of font.
  loader: { ".woff2": "file", ".woff": "empty", ".ttf": "empty" },
});

const libraries = Object.keys(metafile.inputs).map(
  (path) => path.match(/.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0],
);
const notices = [
  ...new Set([...libraries.filter(Boolean), "node_modules/@vscode/codicons"]),
].flatMap((folder) =>
  readdirSync(join(here, folder))
    .filter((name) => /^licen[cs]e/i.test(name))
    .map((name) => `${basename(folder)}\n\n${readFileSync(join(here, folder, name), "utf8")}`),
);
writeFileSync(join(stage, "dist/NOTICES.txt"), notices.join("\n\n"));

const copies = {
  "package.json": join(here, "package.json"),
  "README.md": join(here, "README.md"),
  LICENSE: join(here, "../LICENSE"),
  media: join(here, "media"),
  "dist/codicon.ttf": join(here, "node_modules/@vscode/codicons/dist/codicon.ttf"),
  "dist/codicon.css": join(here, "node_modules/@vscode/codicons/dist/codicon.css"),
  browser: join(here, "../extension"),
  [`bin/${basename(judge)}`]: judge,
};
for (const [name, source] of Object.entries(copies)) {
  cpSync(source, join(stage, name), { recursive: true, dereference: true });
}
await createVSIX({
  cwd: stage,
  packagePath: resolve(vsix),
  target,
  dependencies: false,
  allowMissingRepository: true,
});
