import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parse } from "yaml";

/** The day on which every rule is judged. */
export const NOW = "2026-06-30";

const CASES = new URL("cases/", import.meta.url);
const RULES = new URL("../rules/", import.meta.url);

/** Every case twice, with its drift and without, under ids that do not tell which is which. */
export function loadRepositories(only = "") {
  return readdirSync(CASES)
    .filter((file) => file.includes(only))
    .flatMap((file) => {
      const {
        rule,
        context = "",
        files,
        drift,
      } = parse(readFileSync(new URL(file, CASES), "utf8"));
      const text = ruleText(rule);
      const clean = {
        ...files,
        "HARNESS.md": `# Harness\n\n${context}\n## Garbage Collection\n\n${text}`,
      };
      const twin = (variant, planted) => ({
        id: `repo-${createHash("sha256").update(`${file} ${variant}`).digest("hex").slice(0, 6)}`,
        name: `${file.replace(/\.yaml$/, "")} (${variant})`,
        rule: /^### (.+)/.exec(text)[1],
        files: planted.reduce(plant, clean),
        planted,
      });
      return [twin("drifted", drift), twin("clean", [])];
    })
    .sort((a, b) => a.id.localeCompare(b.id));
}

function ruleText(rule) {
  if (typeof rule === "string") {
    return readFileSync(new URL(`${rule}.md`, RULES), "utf8").split(/^---$/m)[0];
  }
  const { name, checks, enforcement = "agent", tool = "harness-gc agent" } = rule;
  return `### ${name}

- **What it checks**: ${checks}
- **Frequency**: weekly
- **Enforcement**: ${enforcement}
- **Tool**: ${tool}
- **Auto-fix**: false
`;
}

function plant(files, { name, edits = [], add = {} }) {
  const planted = { ...files, ...add };
  for (const edit of edits) {
    const parts = planted[edit.path].split(edit.old);
    if (parts.length !== 2)
      throw new Error(`"${name}": ${edit.path} must hold "${edit.old}" once.`);
    planted[edit.path] = parts.join(edit.new);
  }
  return planted;
}

/** Writes a repository as one commit, so that history gives nothing away. Its hash is the same each time. */
export function writeRepository({ files }, folder) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };
  for (const role of ["AUTHOR", "COMMITTER"]) {
    env[`GIT_${role}_NAME`] = "Eval";
    env[`GIT_${role}_EMAIL`] = "eval@example.invalid";
    env[`GIT_${role}_DATE`] = "2026-06-20T12:00:00Z";
  }
  const git = (...args) => execFileSync("git", args, { cwd: folder, env });
  git("init", "-q", "-b", "main");
  git("add", "-A");
  git("commit", "-q", "-m", "Add the project");
}
