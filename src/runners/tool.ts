import { spawnSync } from "node:child_process";
import type { Rule } from "../domain/rule.js";
import type { Repo } from "../repo/repo.js";

/** Programs that make bare text a command when it starts with one. */
export const LAUNCHERS = [
  ...["npm", "npx", "pnpm", "pnpx", "yarn", "bun", "bunx", "deno", "node", "make", "just", "go"],
  ...["cargo", "python", "python3", "pytest", "uv", "uvx", "poetry", "pipx", "tox", "bash", "sh"],
  ...[
    "mvn",
    "gradle",
    "bundle",
    "rake",
    "ruby",
    "composer",
    "php",
    "dotnet",
    "mix",
    "docker",
    "git",
  ],
];

const SCRIPT_ENDING = /\.(?:sh|bash|zsh|py|rb|pl|php|[cm]?[jt]s)$/;
const FLAG_OR_OPERATOR = /(?:^|\s)--?[A-Za-z]|[|;<>]|&&|\$\(/;
// "make sure that…" and "go through the…" start with a launcher, and are English.
const ENGLISH = /^[^|;&<>'"$]*?(?:^|\s)(?:the|that|whether|sure|through|should|than)\s/i;

/** The shell command that a rule's Tool is, or undefined when it is prose, a file or nothing. */
export function commandOf({ tool, toolCode }: Rule, repo: Repo): string | undefined {
  if (toolCode?.form === "block") return toolCode.text;
  if (toolCode)
    return isLonePath(toolCode.text) && !isScript(toolCode.text, repo) ? undefined : toolCode.text;
  return readsAsCommand(tool, repo) && !syntaxError(tool) ? tool : undefined;
}

function readsAsCommand(text: string, repo: Repo): boolean {
  const [first = ""] = text.split(/\s/);
  if (ENGLISH.test(text) || (/^[A-Z][a-z]+$/.test(first) && first !== "Rscript")) return false;
  return (
    /^\w+(?:-\w+)+$/.test(text) ||
    (isLonePath(first) && isScript(first, repo) && isSurelyPath(first, repo)) ||
    (LAUNCHERS.includes(first) && first !== text) ||
    ["make", "pytest", "tox"].includes(text) ||
    FLAG_OR_OPERATOR.test(text)
  );
}

function isLonePath(text: string): boolean {
  return !/[\s|;&<>()]/.test(text) && /\/|\.[A-Za-z]\w*$/.test(text);
}

// "n/a", "CI/CD pipeline" and "Node.js audit" only look like paths.
function isSurelyPath(word: string, repo: Repo): boolean {
  if (/^(?:\.{0,2}|~|\.?bin|scripts?|tools?)\//.test(word) || repo.kindOf(word)) return true;
  return word.includes("/") ? SCRIPT_ENDING.test(word) : /\.(?:sh|bash|py)$/.test(word);
}

function isScript(path: string, repo: Repo): boolean {
  if (SCRIPT_ENDING.test(path)) return true;
  if (path.endsWith("/") || repo.kindOf(path) === "folder") return false;
  if (repo.isExecutable(path)) return true;
  return !/\.\w+$|(?:^|\/)(?:[A-Z]\w+file|[A-Z]{4,})$/.test(path);
}

/** What `bash -n` has against a command. It runs nothing. */
export function syntaxError(command: string): string | undefined {
  const { status, stderr } = spawnSync("bash", ["--norc", "-n"], {
    input: command,
    encoding: "utf8",
    env: { PATH: process.env.PATH, LC_ALL: "C" },
  });
  // With no bash to ask, the command's own run will say that bash is missing.
  return status ? (stderr.split("\n")[0] ?? "").replace(/^bash: (line \d+: )?/, "") : undefined;
}
