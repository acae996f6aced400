import { type Outcome, unknown } from "../domain/outcome.js";
import { clip } from "../domain/text.js";
import type { Repo } from "../repo/repo.js";
import { namedScripts } from "../trust/scripts.js";
import { sarifSaysFailed } from "./output/sarif.js";
import { type Ending, isSearch } from "./shape.js";
import type { ShellRun } from "./shell.js";

// How bash, env, xargs, npm, make, Python and cargo say that what they were to run is not there.
const ABSENT = [
  /^(?:.{0,200}: )?([^\s:]+): (?:command )?not found$/m,
  /^(?:\/usr\/bin\/)?(?:env|xargs|timeout): (?:failed to run command )?[‘']?([^\s:’']+)[’']?: No such file/m,
  /^npm (?:error|ERR!) (Missing script: ".+"|could not determine executable.*|npx canceled due to missing.*)/m,
  /^make: \*\*\* (No rule to make target [^\s,]+|No targets specified and no makefile found)\. /m,
  /^make(?:\[\d+\])?: ([^\s:]+): (?:No such file or directory|Command not found)\nmake.*Error 127$/m,
  /^\S{0,200}python[\d.]*: (No module named \S+)/m,
  /^error: (no such (?:sub)?command: .+)/m,
];

/** The outcome of a command that did not get to give an answer. */
export function faultOf(command: string, run: ShellRun, repo: Repo): Outcome | undefined {
  const missing = run.notFound[0] ?? missingScript(command, run, repo) ?? missingByMessage(run);
  if (missing) {
    return unknown(
      "tool-missing",
      `Not found: ${missing}.`,
      "Install it, or correct the rule's Tool.",
    );
  }
  if (run.exitCode === 126 || run.exitCode === 127) {
    const remedy = "Install what it needs, and make a script executable with chmod +x.";
    return unknown("tool-missing", `It could not be started. ${lastWords(run)}`, remedy);
  }
  const wasKilled =
    run.exitCode === undefined || [132, 134, 135, 136, 137, 139, 143].includes(run.exitCode);
  if (wasKilled)
    return crashed(`It was ended by ${run.signal ?? `a signal (exit code ${run.exitCode})`}.`, run);
  if (/^bash: -c: line \d+: (?:syntax error|unexpected EOF)/m.test(run.stderr)) {
    return crashed("Bash cannot parse the command.", run);
  }
  if (/^bash: line \d+: (?:cd|pushd): /m.test(run.stderr)) {
    return crashed("It could not enter its folder.", run);
  }
  return undefined;
}

function missingScript(command: string, run: ShellRun, repo: Repo): string | undefined {
  // A script that the command itself builds and removes is absent afterwards too, but nothing fails.
  const maybeFailed =
    [run.exitCode, ...run.stageCodes].some(Boolean) || run.stderr !== "" || /2>|&>/.test(command);
  return maybeFailed
    ? namedScripts(command, repo).find(({ path, runs }) => runs && !repo.kindOf(path))?.path
    : undefined;
}

function missingByMessage({ exitCode, stageCodes, stdout, stderr }: ShellRun): string | undefined {
  const [byShell, ...byLauncher] = ABSENT.map((pattern) => pattern.exec(stderr)?.[1]);
  const codes = [exitCode, ...stageCodes];
  // A check's own "x: not found" is a finding. The shell's comes with its exit code or its wording.
  if (byShell && (codes.includes(127) || /: line \d+: \S+: command not found/.test(stderr)))
    return byShell;
  return codes.some(Boolean) || stdout === "" ? byLauncher.find(Boolean) : undefined;
}

export function crashed(what: string, run: ShellRun): Outcome {
  return unknown(
    "crashed",
    `${what} ${lastWords(run)}`.trim(),
    "Run the command by hand and fix what fails.",
  );
}

function lastWords({ stderr }: ShellRun): string {
  return clip(stderr.trim().split("\n").slice(-3).join("\n"), 600);
}

const ERROR_WORDS =
  /No such file|Permission denied|not a directory|\b(?:fatal|error|usage|invalid|unrecognized|cannot)\b|Traceback/i;

export function complains({ stderr }: ShellRun): boolean {
  return ERROR_WORDS.test(stderr);
}

const SEARCH_FAILED = /^(?:[ef]?grep|rg|find): .*(?:No such file|Permission denied).*/m;
const STOPPED_SHORT =
  /^[\w./-]{1,100}: (?!\d).{0,500}: (?:No such file or directory|Permission denied)$|^(?:fatal:|Traceback) .*/m;

/** The error of a search that could not look where it was told to, wherever in the command it stands. */
export function failedSearch({ stderr }: ShellRun): string | undefined {
  return SEARCH_FAILED.exec(stderr)?.[0];
}

/** A sign that part of the work was not done, whatever the exit code. */
export function stoppedShort(run: ShellRun): string | undefined {
  if (sarifSaysFailed(run.stdout)) return "Its SARIF log says that the tool did not finish.";
  const error = failedSearch(run) ?? STOPPED_SHORT.exec(run.stderr)?.[0];
  return error && `The command also reported: ${clip(error, 300)}`;
}

/** A stage whose failure the pipeline's own exit code hides. `sure` when it plainly is an error, not an answer. */
export function hiddenFailure(
  { stages, negated }: Ending,
  run: ShellRun,
): { what: string; sure: boolean } | undefined {
  const codes = negated ? run.stageCodes : run.stageCodes.slice(0, -1);
  for (const [index, code] of codes.entries()) {
    const stage = stages.length === run.stageCodes.length ? stages[index] : undefined;
    const isLast = index === run.stageCodes.length - 1;
    // 141 is a writer whose reader had seen enough, and 123 is xargs passing on a 1.
    const isAnswer = [1, 123].includes(code) && (isLast || !stage || isSearch(stage));
    if (code === 0 || code === 141 || (isAnswer && !complains(run))) continue;
    const what = `${stage?.words[0] ?? `Stage ${index + 1}`} failed with exit code ${code}, which the command hides.`;
    return { what, sure: code > 1 || complains(run) || stage?.hidesErrors === true };
  }
  return undefined;
}
