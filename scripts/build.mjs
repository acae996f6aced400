import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const manifest = JSON.parse(readFileSync("package.json", "utf8"));

// Most runs load these, and a few bundled files load far sooner than hundreds of modules.
const BUNDLED =
  /^(remark|unified|mdast-|micromark-|execa|commander|pico|p-limit|unbash|github-sl|zod|yaml|jsonc-|fastest-)/;

const shared = {
  bundle: true,
  platform: "node",
  target: "node20.19",
  logLevel: "warning",
  define: { HARNESS_GC_VERSION: JSON.stringify(manifest.version) },
};

rmSync("dist", { recursive: true, force: true });

await build({
  ...shared,
  entryPoints: {
    index: "src/index.ts",
    main: "src/cli/main.ts",
    "fleet-worker": "src/fleet/worker.ts",
  },
  format: "esm",
  splitting: true,
  // Names and short lines stay, for the stack trace of a bug.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  outdir: "dist",
  external: Object.keys(manifest.dependencies).filter((name) => !BUNDLED.test(name)),
  // The `main` of jsonc-parser hides its own imports from a bundler.
  alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
  // Bundled CommonJS packages call require.
  banner: {
    js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
  },
});

// CommonJS, because starting the ES module loader is most of what `--version` would cost.
await build({
  ...shared,
  entryPoints: ["src/cli/bin.ts"],
  format: "cjs",
  outfile: manifest.bin["harness-gc"],
  external: ["./main.js"],
});
chmodSync(manifest.bin["harness-gc"], 0o755);

// One small CommonJS file: the Stop hook has no time for fifty chunks, nor to read heavy packages that it may not need.
await build({
  ...shared,
  entryPoints: ["src/cli/hook-worker.ts"],
  format: "cjs",
  minify: true,
  outfile: "dist/hook-worker.cjs",
  external: Object.keys(manifest.dependencies).filter(
    (name) => !/^(pico|p-limit|fastest-|github-sl)/.test(name),
  ),
  define: { ...shared.define, "import.meta.url": "__fileUrl" },
  banner: {
    js: '"use strict"; const __fileUrl = require("node:url").pathToFileURL(__filename).href;',
  },
});

// Their package holds sixteen grammars in 22 MB; users need these two.
for (const file of ["wasm/tree-sitter-python.wasm", "wasm/tree-sitter-go.wasm", "LICENSE"]) {
  cpSync(`node_modules/@vscode/tree-sitter-wasm/${file}`, `dist/grammars/${basename(file)}`);
}

if (process.argv.includes("--types")) {
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  const emit = ["--noEmit", "false", "--declaration", "--emitDeclarationOnly", "--noCheck"];
  execFileSync(process.execPath, [tsc, ...emit, "--outDir", "dist/types"], { stdio: "inherit" });
}
