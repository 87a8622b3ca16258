// Bundles the editor, and writes each of its files gzipped to the folder that the first argument names.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import process from "node:process";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const folder = process.argv[2] ?? "dist";
const RUNTIME = ["pyodide.asm.wasm", "python_stdlib.zip"];

const bundled = await build({
  entryPoints: {
    editor: "src/main.ts",
    ahead: "src/ahead.ts",
    worker: "src/worker/main.ts",
    writing: "src/writing/main.ts",
    round: "src/round/main.ts",
    rerun: "src/rerun/main.ts",
  },
  outdir: folder,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  loader: { ".py": "text" },
  // Pyodide imports these only under Node.js.
  external: ["node:*", "ws"],
  metafile: true,
  write: false,
});

/**
 * A bundled package's name and terms.
 * @param {string} path
 */
function licenceOf(path) {
  /** @type {unknown} */
  const manifest = JSON.parse(readFileSync(join(path, "package.json"), "utf8"));
  const { name, version, license } = /** @type {{ name: string, version: string, license: string }} */ (manifest);
  const texts = readdirSync(path).filter((file) => /^licen[cs]e/i.test(file));
  const heading = `======== ${name} ${version}: ${license}\n`;
  return [heading, ...texts.map((file) => readFileSync(join(path, file), "utf8"))].join("\n");
}

const packageOf = (/** @type {string} */ input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? [];
const packages = [...new Set(Object.keys(bundled.metafile.inputs).flatMap(packageOf))].sort();

/** @type {Map<string, Uint8Array | string>} */
const files = new Map(bundled.outputFiles.map((file) => [basename(file.path), file.contents]));
for (const name of RUNTIME) files.set(name, readFileSync(join("node_modules/pyodide", name)));
files.set("licences.txt", [readFileSync("NOTICE.txt", "utf8"), ...packages.map(licenceOf)].join("\n"));

mkdirSync(folder, { recursive: true });
const digest = createHash("sha256");
for (const [name, content] of files) {
  digest.update(content);
  writeFileSync(join(folder, `${name}.gz`), gzipSync(content, { level: 9 }));
}
// This comes last, so a folder that has it is whole.
writeFileSync(join(folder, "version"), digest.digest("hex").slice(0, 12));
