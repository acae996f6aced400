import { join } from "node:path";
import { parse } from "unbash";
import type { Observation } from "../domain/finding.js";
import { type Doubt, type Gap, ran, unknown } from "../domain/outcome.js";
import { nameOf } from "../domain/paths.js";
import { clip, count, printable, shellWord } from "../domain/text.js";
import { BY_PATH } from "../repo/path-kinds.js";
import type { Check } from "./check.js";
import { noSubjects } from "./shared/coverage.js";
import { parseWithBash } from "./shared/shell/bash-parser.js";
import { type Script, scriptsFor } from "./shared/shell/scripts.js";

// Completion scripts are loaded into a shell that already has it on.
const USES_EXTGLOB =
  /^[^#\n]{0,200}\bshopt\s[^#\n]{0,200}\bextglob\b|^#!.*extglob|^[ \t]*complete -/m;

export const check: Check = async ({ repo, rule, env, signal }) => {
  const { scripts, gaps: unread } = await scriptsFor(repo, rule);
  if (scripts.length + unread.length === 0) return noSubjects(rule, "shell scripts");

  const gaps: Gap[] = [...unread];
  const observations: Observation[] = [];
  const doubtful: Doubt[] = [];
  const readable: Script[] = [];
  for (const script of scripts) {
    const { path, shell, bytes, text } = script;
    if (/^m?[zk]sh$/.test(shell)) {
      gaps.push({ path, message: `${path} is a ${shell} script, which bash cannot judge.` });
    } else if (text.includes("\0")) {
      gaps.push({ path, message: `${path} holds binary data, which bash cannot judge.` });
    } else if (bytes.includes(0)) {
      observations.push(syntaxError(script, 1, "it is saved as UTF-16"));
    } else readable.push(script);
  }

  const jobs = readable.map(({ path, text }) => ({
    file: join(repo.root, path),
    extglob: USES_EXTGLOB.test(text),
  }));
  const verdicts = await parseWithBash(jobs, env, signal);
  if (!verdicts) return unknown("tool-missing", "bash is not installed.", "Put bash on PATH.");
  const modes = await repo.tracked();
  readable.forEach((script, index) => {
    const { path } = script;
    const parsed = verdicts[index];
    if (parsed?.verdict === "broken") {
      if (endsBefore(script, parsed.line)) return;
      const error = syntaxError(script, parsed.line, parsed.problem);
      const why = whyNotMeantToRun(script, modes.get(path));
      const { line, message, subject } = error;
      if (why) doubtful.push({ path, line, message, why, covers: [{ path, subject }] });
      else observations.push(error);
    } else if (parsed?.verdict !== "sound") {
      gaps.push({ path, message: `bash gave no verdict on ${path}.` });
    }
  });

  if (verdicts.length > 0 && verdicts.every(({ verdict }) => verdict === "unparsed")) {
    const remedy = "Check that `bash -n` works on them.";
    return unknown("crashed", "bash gave no verdict on any script.", remedy, { observations });
  }
  return ran(observations, {
    doubtful,
    gaps,
    notes: [`Parsed ${count(jobs.length, "script")} with bash.`],
  });
};

/** Whether the script exits or hands over to another program first, as one with a payload does. Bash reads no further. */
function endsBefore({ text }: Script, errorLine: number): boolean {
  const before = text.split("\n", errorLine - 1).join("\n");
  return [...before.matchAll(/^["']*(?:exit\b|exec["']* +[^\d<>&{]).*/gm)].some((end) => {
    const { errors = [], commands } = parse(before.slice(0, end.index + end[0].length));
    return errors.length === 0 && commands.at(-1)?.pos === end.index;
  });
}

function whyNotMeantToRun({ path, text }: Script, mode: string | undefined): string | undefined {
  if (/^\s*(?:\{%|\{\{|<%|%\{)/m.test(text))
    return "It is a template, and bash sees only what is made from it.";
  if (!text.startsWith("#!") && /^\$ \w/m.test(text))
    return "It has a prompt and no `#!` line, so it may be the record of a session.";
  if (!BY_PATH.test(path)) return undefined;
  if (/invalid|broken|malformed|syntax|\bbad|error/i.test(path))
    return "Its name says that a test wants it broken.";
  const isRun = mode === "100755" || /(?:^|[/._-])(?:run|tests?|spec)[^/]*$/i.test(nameOf(path));
  return isRun
    ? undefined
    : "It is among tests and is not executable, so it may be a test's input.";
}

function syntaxError(
  { path, text, bytes }: Script,
  reported: number,
  problem: string,
): Observation {
  const lines = text.trimEnd().split("\n");
  // An unexpected end of file is reported on the line after the last.
  const line = Math.max(1, Math.min(reported, lines.length));
  const fix =
    bytes.includes("\r") || bytes.includes(0) ? "Save it as UTF-8 with LF line endings" : "Fix it";
  return {
    subject: "syntax-error",
    path,
    line,
    severity: "error",
    message: `bash cannot parse this script: ${clip(printable(problem), 200)}.`,
    evidence: clip(lines[line - 1]?.trim() || problem, 200),
    remedy: `${fix}, then confirm with \`bash -n ${shellWord(path)}\`.`,
  };
}
