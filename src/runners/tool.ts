import { spawnSync } from "node:child_process";
import type { Rule } from "../domain/rule.js";
import { readsAsSentence } from "../harness/sentence.js";
import { leadingSpan } from "../harness/spans.js";
import type { Repo } from "../repo/repo.js";

/** Programs that make bare text a command when it starts with one. */
const LAUNCHERS = new Set(
  `npm npx pnpm pnpx yarn bun bunx deno node make just go cargo python python3 pytest uv uvx poetry
  pipx tox bash sh mvn gradle bundle rake ruby composer php dotnet mix docker git`.split(/\s+/),
);

const SCRIPT_ENDING = /\.(?:sh|bash|zsh|py|rb|pl|php|[cm]?[jt]s)$/;
const FLAG_OR_OPERATOR = /(?:^|\s)--?[A-Za-z]|[|;<>]|&&|\$\(/;
// `/harness-audit` is typed to an assistant. No program sits at the top of the disk.
const SLASH_COMMAND = /^\/[\w:-]+(?:\s|$)/;

/** The shell command that a rule's Tool is, or undefined when it is prose, a file or nothing. */
export function commandOf({ tool, toolCode }: Rule, repo: Repo): string | undefined {
  if (toolCode?.form === "block") return toolCode.text;
  if (toolCode && SLASH_COMMAND.test(toolCode.text)) return undefined;
  if (toolCode)
    return isLonePath(toolCode.text) && !isScript(toolCode.text, repo) ? undefined : toolCode.text;
  return readsAsCommand(tool, repo) && !syntaxError(tool) ? tool : undefined;
}

/** A second command that Tool joins to its first, as in `a` and `b`. Only the first is run. */
export function secondCommand({ tool, toolCode }: Rule): string | undefined {
  if (toolCode?.form !== "span") return undefined;
  const rest = tool.slice(tool.indexOf(toolCode.text) + toolCode.text.length);
  const [joint] = /^ ?`+[ ,;]+(?:(?:and|then|and then|&&|\+) )?(?=`)/.exec(rest) ?? [];
  return joint && leadingSpan(rest.slice(joint.length));
}

function readsAsCommand(text: string, repo: Repo): boolean {
  const [first = ""] = text.split(/\s/);
  if (readsAsSentence(text) || SLASH_COMMAND.test(text)) return false;
  return (
    /^\w+(?:-\w+)+$/.test(text) ||
    (isLonePath(first) && isScript(first, repo) && isSurelyPath(first, repo)) ||
    (LAUNCHERS.has(first) && first !== text) ||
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
