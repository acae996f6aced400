import { type Observation, SECRET_KIND } from "../domain/finding.js";
import { ruleScope } from "../domain/globs.js";
import { type Gap, type Outcome, ran } from "../domain/outcome.js";
import { MASK } from "../domain/secrets.js";
import type { Rule } from "../domain/rule.js";
import { clip, count, foldSpace } from "../domain/text.js";
import type { Repo } from "../repo/repo.js";
import { complains, crashed, faultOf, hiddenFailure } from "./faults.js";
import { everyLine, locatedLines, observe, reportedFindings } from "./output/findings.js";
import type { Located } from "./output/located.js";
import { endingOf, outputIdiom } from "./shape.js";
import type { ShellRun } from "./shell.js";
import { timedOut } from "./timeout.js";

const MAX_FINDINGS = 2000;
const TAIL_LINES = 30;

/** What a finished command's exit code and output say about the repository. */
export function readRun(rule: Rule, command: string, run: ShellRun, repo: Repo): Outcome {
  if (run.timedOut) return timedOut(rule);
  const fault = faultOf(command, run, repo);
  if (fault) return fault;

  const ending = endingOf(command);
  const idiom = rule.findingsWhen ? undefined : outputIdiom(ending);
  const byOutput = rule.findingsWhen === "output" || idiom !== undefined;
  const failed = run.exitCode !== 0;
  const found = findingsIn(run, byOutput, rule, repo);
  const hidden = hiddenFailure(ending, run);

  if (found.length === 0) {
    if (hidden?.sure && (byOutput || !failed)) return crashed(hidden.what, run);
    if (byOutput && (complains(run) || (failed && ![1, 123].includes(run.exitCode ?? 0)))) {
      return crashed(`It printed no finding, but failed (exit code ${run.exitCode}).`, run);
    }
  }

  const { kept, gaps, notes } = withinBounds(found, rule);
  const observations = observe(kept, `Mend it, then confirm with: harness-gc run ${rule.id}`);
  if (failed && !byOutput && found.length === 0) {
    observations.push(failure(rule, command, run));
    // A tool that fails as a whole has not said that the places it reported before are mended.
    if (complains(run))
      gaps.push({
        message: "The command failed without naming places, and may have stopped early.",
      });
  }
  for (const observation of observations) {
    if (isLeak(observation, `${rule.name} ${command}`)) observation.kind = SECRET_KIND;
  }
  if (idiom) {
    notes.push(
      `Inferred from "${idiom}": each line of output is a finding. Set Findings when to say otherwise.`,
    );
  }
  if (run.cut && (byOutput || failed)) gaps.push({ message: "The output was cut at 8 MiB." });
  if (hidden && (byOutput ? hidden.sure : !failed)) gaps.push({ message: hidden.what });
  else if (byOutput && complains(run))
    gaps.push({ message: `The command also reported: ${clip(foldSpace(run.stderr), 300)}` });
  if (
    observations.length === 0 &&
    !byOutput &&
    locatedLines(run.stdout.slice(0, 65_536), repo).length > 0 &&
    !failed
  ) {
    notes.push(
      'It exited 0 but printed places. If they are findings, add "Findings when: output".',
    );
  }
  return ran(observations, { gaps, notes });
}

function findingsIn(run: ShellRun, byOutput: boolean, rule: Rule, repo: Repo): Located[] {
  const reported = reportedFindings(run.stdout, repo);
  if (reported) return reported;
  if (!byOutput)
    return run.exitCode === 0 ? [] : locatedLines(`${run.stdout}\n${run.stderr}`, repo);
  const inScope = ruleScope(rule);
  const found: Located[] = [];
  let inside = 0;
  for (const line of everyLine(run.stdout, repo, rule.name)) {
    found.push(line);
    if ((!line.path || inScope(line.path)) && ++inside > MAX_FINDINGS) break;
  }
  return found;
}

function withinBounds(
  found: Located[],
  rule: Rule,
): { kept: Located[]; gaps: Gap[]; notes: string[] } {
  const inScope = ruleScope(rule);
  const inside = found.filter(({ path }) => path === undefined || inScope(path));
  const outside = found.length - inside.length;
  return {
    kept: inside.slice(0, MAX_FINDINGS),
    gaps:
      inside.length > MAX_FINDINGS
        ? [{ message: `Findings after the first ${MAX_FINDINGS} were cut.` }]
        : [],
    notes:
      outside > 0
        ? [`Left out by the rule's Paths and Exclude: ${count(outside, "finding")}.`]
        : [],
  };
}

function failure(rule: Rule, command: string, { exitCode, stdout, stderr }: ShellRun): Observation {
  const output = [stdout, stderr]
    .map((text) => text.trimEnd())
    .filter(Boolean)
    .join("\n");
  const tail = output.slice(-100_000).split("\n").slice(-TAIL_LINES);
  return {
    subject: "the command failed",
    message: `The command exited with code ${exitCode}: ${clip(foldSpace(command), 200)}`,
    evidence: tail.map((line) => clip(line, 300)).join("\n") || "It printed nothing.",
    remedy: `Mend what the command reports, then confirm with: harness-gc run ${rule.id}`,
  };
}

/** A finding that held a credential, or that a secret scanner made. */
function isLeak({ message }: Observation, about: string): boolean {
  return message.includes(MASK) || /secret|leaks\b|credential|trufflehog/i.test(about);
}
