import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const { dependencies } = JSON.parse(readFileSync(new URL("package.json", import.meta.url), "utf8"));
const name = `github-openapi/${dependencies["@octokit/openapi"]}.json`;

export const DESCRIPTION_FILE = fileURLToPath(
  new URL(`../../../../node_modules/.cache/${name}`, import.meta.url),
);
