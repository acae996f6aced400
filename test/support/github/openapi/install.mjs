// Keeps the one file of GitHub's OpenAPI description that the tests read. The whole package is too
// big to be a devDependency, which every install from a git URL would fetch.
import { execFileSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const here = dirname(fileURLToPath(import.meta.url));
const { dependencies } = JSON.parse(readFileSync(join(here, "package.json"), "utf8"));
const cache = join(here, "../../../../node_modules/.cache/github-openapi");

export const DESCRIPTION_FILE = join(cache, `${dependencies["@octokit/openapi"]}.json`);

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
