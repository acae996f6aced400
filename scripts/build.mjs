import { execFileSync } from "node:child_process";
import {
  chmodSync,
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import Module, { createRequire } from "node:module";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { build } from "rolldown";
import { noticesFor } from "./notices.mjs";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const manifest = JSON.parse(readFileSync("package.json", "utf8"));

// Every other package is bundled, and so is a devDependency. Most runs load those, and a few
// bundled files load far sooner than hundreds of modules.
const INSTALLED = Object.keys(manifest.dependencies);

function isInstalled(id) {
  return INSTALLED.some((name) => id === name || id.startsWith(`${name}/`));
}

const modules = [];

async function bundle(input, output, external = isInstalled) {
  const built = await build({
    input,
    external,
    platform: "node",
    transform: {
      target: "node20.19",
      define: { HARNESS_GC_VERSION: JSON.stringify(manifest.version) },
    },
    // The `main` of jsonc-parser hides its own imports from a bundler.
    resolve: { alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" } },
    preserveEntrySignatures: "allow-extension",
    // What one entry loads lazily, another may need at once.
    checks: { ineffectiveDynamicImport: false },
    // Names and lines stay, for the stack trace of a bug.
    output: { dir: "dist", comments: { legal: true, jsdoc: false, annotation: false }, ...output },
  });
  modules.push(...built.output.flatMap(({ moduleIds = [] }) => moduleIds));
}

function saveBytecode(file) {
  const source = readFileSync(file, "utf8");
  // Only Node's own loader can serve a dynamic import.
  if (/(?<![\w.$|])import\(["`\w]/.test(source)) return;
  setFlagsFromString("--no-lazy");
  const script = new Script(Module.wrap(source), { filename: file });
  setFlagsFromString("--lazy");
  writeFileSync(`${file}.cache`, script.createCachedData());
}

rmSync("dist", { recursive: true, force: true });

await bundle(
  { index: "src/index.ts", "fleet-worker": "src/fleet/worker.ts" },
  { chunkFileNames: "library/[name]-[hash].js" },
);

// The programs are CommonJS, since Node's loader of ES modules would be much of what a short run costs.
// Each is bundled apart: the chunks that they would share are many and small, and Node pays for each file.
const commonJs = { format: "cjs", strict: true, entryFileNames: "[name].cjs" };
const EVERY_RUN = /src.(engine.(run|workspace)|report.render|repo.(file-kinds|history.\S+))\.ts$/;
await bundle(
  { main: "src/cli/main.ts" },
  {
    ...commonJs,
    chunkFileNames: ({ name }) =>
      /^(core|rolldown-runtime)$/.test(name) ? "[name].cjs" : "cli/[name]-[hash].cjs",
    codeSplitting: { groups: [{ name: "core", test: EVERY_RUN }] },
  },
);
await bundle(
  { "hook-worker": "src/cli/hook-worker.ts" },
  { ...commonJs, chunkFileNames: "hook/[name]-[hash].cjs", minify: true },
);
await bundle(
  { "harness-gc": "src/cli/bin.ts" },
  {
    ...commonJs,
    codeSplitting: false,
    dynamicImportInCjs: false,
    paths: (id) => id.replace(/^.*main\.js$/, "./main.cjs"),
  },
  ["./main.js"],
);
chmodSync(manifest.bin["harness-gc"], 0o755);

// Bytecode for src/cli/code-cache.ts. V8 takes it only under the flags that it was made with, and
// the program changes some after these files have loaded.
await bundle({ optimiser: "src/cli/optimiser.ts" }, { codeSplitting: false });
const { tuneV8 } = await import("../dist/optimiser.js");
rmSync("dist/optimiser.js");
for (const name of ["main", "core", "rolldown-runtime"]) saveBytecode(`dist/${name}.cjs`);
tuneV8();
for (const file of readdirSync("dist/cli")) saveBytecode(`dist/cli/${file}`);

// The stock rules are parsed here, by the parser that reads HARNESS.md.
await bundle({ "stock-parser": "src/harness/catalog.ts" }, { codeSplitting: false });
const { parseStockRule } = await import("../dist/stock-parser.js");
rmSync("dist/stock-parser.js");
mkdirSync("dist/rules");
for (const file of readdirSync("rules").filter((name) => name.endsWith(".md"))) {
  const stock = parseStockRule(readFileSync(`rules/${file}`, "utf8"), `rules/${file}`);
  writeFileSync(`dist/rules/${basename(file, ".md")}.json`, JSON.stringify(stock));
}

writeFileSync("dist/THIRD-PARTY-NOTICES.txt", noticesFor(modules));

// Their package holds sixteen grammars in 22 MB; users need these two.
for (const file of ["wasm/tree-sitter-python.wasm", "wasm/tree-sitter-go.wasm", "LICENSE"]) {
  cpSync(`node_modules/@vscode/tree-sitter-wasm/${file}`, `dist/grammars/${basename(file)}`);
}

if (process.argv.includes("--types")) {
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  const emit = ["--noEmit", "false", "--declaration", "--emitDeclarationOnly", "--noCheck"];
  execFileSync(process.execPath, [tsc, ...emit, "--outDir", "dist/types"], { stdio: "inherit" });
}
