import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isObject } from "../../domain/json.js";
import { withoutGitLocation } from "../../repo/git.js";
import type { CheckContext } from "../check.js";
import { type Finished, runProgram } from "../../repo/process.js";

/** Where a secret is. Its value is never read from the report. */
export interface Leak {
  path?: string;
  line?: number;
  rule: string;
  commit: string;
}

export type Scan =
  | { state: "missing" }
  | { state: "crashed"; detail: string; leaks: Leak[] }
  | { state: "scanned"; version: string; leaks: Leak[] };

// By default gitleaks exits 1 both for a leak and for an error.
const LEAK_EXIT_CODE = 42;

export async function scanWithGitleaks({ repo, env, signal }: CheckContext): Promise<Scan> {
  const gitleaks = (...args: string[]): Promise<Finished | undefined> =>
    runProgram("gitleaks", args, { cwd: repo.root, env: withoutGitLocation(env), signal });

  const probe = await gitleaks("version");
  if (!probe) return { state: "missing" };
  if (probe.code !== 0) return crashed("gitleaks version", probe);
  const version = /\d{1,4}\.\d{1,4}\.\d{1,4}/.exec(probe.stdout)?.[0] ?? "(version unknown)";

  const hasCommits = (await repo.history()) !== "none";
  const folder = mkdtempSync(join(tmpdir(), "harness-gc-"));
  const report = join(folder, "report.json");
  const flags = ["--no-banner", "--redact", "--exit-code", String(LEAK_EXIT_CODE)];
  flags.push("--report-format", "json", "--report-path", report);
  try {
    // Every release of version 8 has `detect`, but it is deprecated in favour of `git` and `dir`.
    let scan = await gitleaks(
      "detect",
      "--source",
      ".",
      ...flags,
      ...(hasCommits ? [] : ["--no-git"]),
    );
    if (scan?.stderr.includes("unknown command")) {
      scan = await gitleaks(hasCommits ? "git" : "dir", ".", ...flags);
    }
    if (!scan) return { state: "missing" };
    const leaks = readLeaks(report);
    const saysLeaks =
      scan.code === LEAK_EXIT_CODE || /leaks found: [1-9]/.test(scan.stderr + scan.stdout);
    if (leaks.length === 0 && saysLeaks) leaks.push({ rule: "unnamed", commit: "" });
    // Some releases log that git failed and exit 0. After an error, others report the leaks found so far.
    const isExpectedCode = scan.code === 0 || (scan.code === LEAK_EXIT_CODE && leaks.length > 0);
    const hasFailed = !isExpectedCode || /(?<![A-Z])(?:ERR|FTL)\b|partial scan/.test(scan.stderr);
    return hasFailed
      ? { ...crashed("The gitleaks scan", scan), leaks }
      : { state: "scanned", version, leaks };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

// Its output is left out, since a crash can print the text that it was scanning.
function crashed(what: string, { code }: Finished): Scan & { state: "crashed" } {
  const how =
    code === null
      ? "was killed"
      : code === 0 || code === LEAK_EXIT_CODE
        ? "logged an error"
        : `failed with exit code ${code}`;
  return { state: "crashed", detail: `${what} ${how}.`, leaks: [] };
}

function readLeaks(report: string): Leak[] {
  let entries: unknown;
  try {
    entries = existsSync(report) ? JSON.parse(readFileSync(report, "utf8")) : [];
  } catch {
    // The exit code still tells a leak from a crash.
    return [];
  }
  return (Array.isArray(entries) ? entries : []).filter(isObject).map((entry) => ({
    path: typeof entry.File === "string" ? entry.File : undefined,
    line: typeof entry.StartLine === "number" && entry.StartLine > 0 ? entry.StartLine : undefined,
    rule: typeof entry.RuleID === "string" ? entry.RuleID : "unnamed",
    commit: typeof entry.Commit === "string" ? entry.Commit : "",
  }));
}
