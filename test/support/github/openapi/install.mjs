// Installs GitHub's OpenAPI description, after which every test checks the stand-in's traffic against it.
// Its package unpacks to 400 MB, so CI runs this and `npm test` does not.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { DESCRIPTION_FILE } from "./file.mjs";

const here = dirname(fileURLToPath(import.meta.url));
const cache = dirname(DESCRIPTION_FILE);

if (!existsSync(DESCRIPTION_FILE)) {
  mkdirSync(cache, { recursive: true });
  const scratch = mkdtempSync(join(cache, "install-"));
  try {
    for (const file of ["package.json", "package-lock.json"]) {
      cpSync(join(here, file), join(scratch, file));
    }
    const install = ["ci", "--ignore-scripts", "--no-audit", "--no-fund"];
    execFileSync("npm", install, { cwd: scratch, stdio: "inherit" });
    const generated = join(scratch, "node_modules/@octokit/openapi/generated");
    renameSync(join(generated, "api.github.com.json"), DESCRIPTION_FILE);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
