import { type Observation, SECRET_KIND } from "../domain/finding.js";
import { ruleScope } from "../domain/globs.js";
import { type Gap, type Outcome, ran, unknown } from "../domain/outcome.js";
import { isAboutSecrets, MASK } from "../domain/secrets.js";
import type { Rule } from "../domain/rule.js";
import { clip, count, foldSpace } from "../domain/text.js";
import type { Repo } from "../repo/repo.js";
import {
  complains,
  crashed,
  failedSearch,
  faultOf,
  hiddenFailure,
  stoppedShort,
} from "./faults.js";
import { troubleOf, unlistedClones } from "./known-tools.js";
import { everyLine, locatedLines, observe, placed, reportedFindings } from "./output/findings.js";
import { jscpdFindings } from "./output/jscpd.js";
import { isCutOffJson } from "./output/json-report.js";
import type { Located } from "./output/located.js";
import { type OwnReport, ownReport, whyFindingsAreUnread } from "./output/own-json.js";
import { type Places, placesFor } from "./output/places.js";
import { isBrokenSarif, sarifSaysFailed } from "./output/sarif.js";
import { type Ending, endingOf, outputIdiom } from "./shape.js";
import type { ShellRun } from "./shell.js";
import { timedOut } from "./timeout.js";
import { secondCommand } from "./tool.js";

const MAX_FINDINGS = 2000;
const TAIL_LINES = 30;
// What `check && echo OK || echo "MISSING: …"` prints when all is well.
const ALL_CLEAR =
  /^[^\p{L}\p{N}]{0,4}(?:(?:ok|okay|clean|pass(?:ed)?)(?::.*|[^\p{L}\p{N}]*)|all (?:good|clear|ok)\W*)$/iu;

/** What a finished command's exit code and output say about the repository. */
export function readRun(rule: Rule, command: string, run: ShellRun, repo: Repo): Outcome {
  if (run.timedOut) return timedOut(rule);
  const fault = faultOf(command, run, repo);
  if (fault) return fault;

  const places = placesFor(command, repo);
  const ending = endingOf(command);
  const trouble = troubleOf(ending, run, places);
  if (trouble.error) return crashed(trouble.error, run);
  const unlisted = !isWithinCloneLimit(command, run, repo) && unlistedClones(run);
  if (unlisted) return unknown("crashed", unlisted, 'Turn off "silent" in its settings.');
  const outcome = readOutput(rule, command, ending, trouble.run, repo, places);
  return trouble.gaps.length > 0
    ? { ...outcome, gaps: [...trouble.gaps, ...(outcome.gaps ?? [])] }
    : outcome;
}

function readOutput(
  rule: Rule,
  command: string,
  ending: Ending,
  run: ShellRun,
  repo: Repo,
  places: Places,
): Outcome {
  const own = ownReport(run.stdout);
  if (own) return readOwnReport(own, rule, command, ending, run, places);
  if (isBrokenSarif(run.stdout))
    return crashed(`Its SARIF log is ${run.cut ? "over 8 MiB" : "cut off or malformed"}.`, run);

  const idiom = rule.findingsWhen ? undefined : outputIdiom(ending);
  const byOutput = rule.findingsWhen === "output" || idiom !== undefined;
  const failed = run.exitCode !== 0;
  const clones = isWithinCloneLimit(command, run, repo)
    ? undefined
    : jscpdFindings(run.stdout, places);
  const found = (
    clones?.map((clone) => placed(clone, places)) ?? findingsIn(run, byOutput, rule, places)
  ).filter(({ message, line }) => !idiom || line !== undefined || !ALL_CLEAR.test(message));
  const hidden = hiddenFailure(ending, run);

  if (found.length === 0) {
    if (hidden?.sure && (byOutput || !failed)) return crashed(hidden.what, run);
    if (byOutput && (complains(run) || (failed && ![1, 123].includes(run.exitCode ?? 0)))) {
      return crashed(`It printed no finding, but failed (exit code ${run.exitCode}).`, run);
    }
    if (!failed && failedSearch(run))
      return crashed("It exited 0, but a search in it failed.", run);
    if (!failed && sarifSaysFailed(run.stdout))
      return crashed("Its SARIF log says that the tool did not finish.", run);
    if (!failed && !run.cut && isCutOffJson(run.stdout))
      return crashed("It exited 0, but its JSON is cut off.", run);
  }

  const { kept, gaps, notes } = withinBounds(found, rule);
  const failedWhole = failed && !byOutput && found.length === 0;
  const observations = failedWhole ? [failure(rule, command, run)] : observe(kept, rule);

  const second = command === rule.toolCode?.text && secondCommand(rule);
  // The first of these that holds says enough.
  const trouble = [
    hidden && (byOutput ? hidden.sure : !failed) && hidden.what,
    // A tool that fails as a whole has not said that the places it reported before are fixed.
    failedWhole &&
      complains(run) &&
      "The command failed without naming places, and may have stopped early.",
    byOutput && complains(run) && `The command also reported: ${clip(foldSpace(run.stderr), 300)}`,
    stoppedShort(run),
  ].find(Boolean);
  for (const message of [
    run.cut && (byOutput || failed) && "The output was cut at 8 MiB.",
    trouble,
    second && `Only the first code span of Tool is run, and not: ${clip(second, 200)}`,
  ]) {
    if (message) gaps.push({ message });
  }

  if (idiom) {
    notes.push(
      `Inferred from "${idiom}": each line of output is a finding. Set Findings when to say otherwise.`,
    );
  }
  const isPassed = !failed && !byOutput && found.length === 0;
  const unread = !rule.findingsWhen && whyFindingsAreUnread(run.stdout);
  if (unread) {
    if (isPassed)
      gaps.push({ message: `${unread} To go by the exit code, add "Findings when: exit-code".` });
    else notes.push(unread);
  } else if (isPassed && locatedLines(run.stdout.slice(0, 65_536), places).length > 0) {
    notes.push(
      'It exited 0 but printed places. If they are findings, add "Findings when: output".',
    );
  }
  return ran(markLeaks(observations, rule, command), { gaps, notes });
}

function readOwnReport(
  report: OwnReport,
  rule: Rule,
  command: string,
  ending: Ending,
  run: ShellRun,
  places: Places,
): Outcome {
  if ("problem" in report) {
    return unknown(
      "crashed",
      `Its JSON report cannot be read: ${report.problem}.`,
      'Print { "harnessGc": 1, "findings": [{ "message", "path"?, "line"?, "subject"?, "remedy"?, "severity"? }] }.',
    );
  }
  const code = run.exitCode ?? 0;
  const hidden = hiddenFailure(ending, run);
  if (report.findings.length === 0) {
    // An uncaught error exits 1 too, but leaves a message.
    if (code > 1 || (code === 1 && run.stderr.trim() !== ""))
      return crashed(`It reported no finding, but failed (exit code ${code}).`, run);
    if (hidden?.sure) return crashed(hidden.what, run);
  }
  const found = report.findings.map((finding) => placed(finding, places));
  const { kept, gaps, notes } = withinBounds(found, rule);
  const trouble =
    stoppedShort(run) ?? (code > 1 && `It exited with code ${code}, and may have stopped early.`);
  if (trouble) gaps.push({ message: trouble });
  const notChecked = report.notChecked.map((gap) => placed(gap, places));
  return ran(markLeaks(observe(kept, rule), rule, command), {
    gaps: [...notChecked, ...gaps],
    notes: [...report.notes, ...notes],
  });
}

/** jscpd lists clones even when they are within the threshold that the team gave it. */
function isWithinCloneLimit(command: string, { exitCode, stdout }: ShellRun, repo: Repo): boolean {
  if (exitCode !== 0 || !/Clone found|exact clones/.test(stdout)) return false;
  return (
    / (?:--threshold|-t)\b/.test(command) || /"threshold"/.test(repo.text(".jscpd.json") ?? "")
  );
}

function findingsIn(run: ShellRun, byOutput: boolean, rule: Rule, places: Places): Located[] {
  const reported = reportedFindings(run.stdout, places);
  if (reported) return reported;
  if (!byOutput)
    return run.exitCode === 0 ? [] : locatedLines(`${run.stdout}\n${run.stderr}`, places);
  const inScope = ruleScope(rule);
  const found: Located[] = [];
  let inside = 0;
  for (const line of everyLine(run.stdout, places, rule.name)) {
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
    .map((text) => text.replace(/^\n+/, "").trimEnd())
    .filter(Boolean)
    .join("\n");
  const tail = output.slice(-100_000).split("\n").slice(-TAIL_LINES);
  return {
    subject: "the command failed",
    message: `The command exited with code ${exitCode}: ${clip(foldSpace(command), 200)}`,
    evidence: tail.map((line) => clip(line, 300)).join("\n") || "It printed nothing.",
    remedy:
      rule.remedy ?? `Fix what the command reports, then confirm with: harness-gc run ${rule.id}`,
  };
}

/** Marks the findings that held a credential, or that a secret scanner made. */
function markLeaks(observations: Observation[], rule: Rule, command: string): Observation[] {
  const isScanner = isAboutSecrets(`${rule.name} ${command}`);
  return observations.map((each) =>
    isScanner || each.message.includes(MASK) ? { ...each, kind: SECRET_KIND } : each,
  );
}
