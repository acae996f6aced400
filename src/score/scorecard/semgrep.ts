import { writeFileSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { messageOf } from "../../domain/errors.js";
import type { Severity } from "../../domain/finding.js";
import { clip, count, foldSpace } from "../../domain/text.js";
import { isAside } from "../project-files.js";
import type { Tree } from "../tree.js";
import { NO_SOURCE } from "./metric.js";
import { findScanner, inCopy, isOutside, pathInRepo, runScanner } from "./scanner.js";
import { sourcesOf } from "./sources.js";
import type { Flaw, Inspection, Survey } from "./survey.js";

const VARIABLE = "HARNESS_GC_SEMGREP_RULES";
const ARGUMENTS = [
  ...["scan", "--json", "--metrics=off", "--disable-version-check"],
  ...["--disable-nosem", "--no-git-ignore", "--no-rewrite-rule-ids"],
];
const DEPLOYED = /(?:^|\/)Dockerfile[^/]*$|\.tf$|^\.github\/workflows\/[^/]+\.ya?ml$/;
const SEVERITIES: Record<string, Severity> = {
  CRITICAL: "critical",
  ERROR: "error",
  HIGH: "error",
  WARNING: "warning",
  MEDIUM: "warning",
};
// These say how a pipeline could be hardened, not that anything is open to attack.
const ADVICE = /mutable-action-tag|secrets-inherit/;

interface SemgrepReport {
  version?: string;
  results: {
    check_id: string;
    path: string;
    start: { line: number };
    extra: { message?: string; severity?: string; metadata?: Record<string, unknown> };
  }[];
  errors?: { message?: string; path?: string }[];
  paths?: { scanned?: string[] };
}

export async function staticAnalysis(tree: Tree, survey: Survey): Promise<Inspection> {
  const sources = await sourcesOf(tree);
  if (sources.length === 0) return { status: "not-applicable", reason: NO_SOURCE, nextStep: null };
  const program = findScanner("semgrep", survey);
  if (program === undefined) {
    return unmeasured(
      "semgrep is not installed outside this repository.",
      "Install semgrep: `pipx install semgrep`.",
    );
  }
  const rules = survey.env[VARIABLE] || "p/default";
  const refusal = refuse(rules, survey);
  if (refusal) return refusal;
  const deployed = tree.files
    .filter((path) => DEPLOYED.test(path) && tree.inScope(path) && !isAside(tree.repo, path))
    .map((path) => ({ path, text: tree.read(path) ?? "" }));
  try {
    return await inCopy([...sources, ...deployed], async (folder) => {
      // Without this file semgrep passes over folders of its own choosing.
      writeFileSync(join(folder, ".semgrepignore"), "");
      const output = await runScanner(
        program,
        [...ARGUMENTS, "--config", rules, "code"],
        folder,
        survey,
      );
      const report = JSON.parse(output) as SemgrepReport;
      const version = `${report.version ?? "unknown"} (${isAbsolute(rules) ? "local rules" : rules})`;
      return { ...inspected(report, folder, tree, survey), scanner: { name: "semgrep", version } };
    });
  } catch (error) {
    survey.signal.throwIfAborted();
    return unmeasured(
      `semgrep failed: ${messageOf(error)}`,
      `Check that semgrep runs, and can load ${rules}.`,
    );
  }
}

function refuse(rules: string, { repo, offline }: Survey): Inspection | undefined {
  const nextStep = `Set ${VARIABLE} to the absolute path of a rules file or folder outside the repository.`;
  if (/^[pr]\/[\w.-]+$/.test(rules)) {
    return offline
      ? unmeasured("semgrep downloads its rules, and this run is offline.", nextStep)
      : undefined;
  }
  if (isAbsolute(rules) && isOutside(rules, repo)) return undefined;
  return unmeasured(
    `${VARIABLE} names neither a ruleset, such as p/default, nor rules outside the repository.`,
    nextStep,
  );
}

function unmeasured(reason: string, nextStep: string): Inspection {
  return { status: "not-measured", reason, nextStep };
}

function inspected(
  { results, errors = [], paths }: SemgrepReport,
  folder: string,
  tree: Tree,
  survey: Survey,
): Extract<Inspection, { status: "ran" }> {
  const scanned = paths?.scanned?.length;
  if (scanned === 0) throw new Error("none of its rules applied to any file.");
  const flaws = results.map(({ check_id: id, path, start, extra }): Flaw => {
    const flaw = {
      subject: id,
      path: pathInRepo(path, folder),
      line: start.line,
      severity: severityOf(id, extra),
      message: `${id.split(".").at(-1)}: ${clip(foldSpace(extra.message ?? ""), 200)}`,
      remedy: `Fix what ${id} reports.`,
    };
    return { ...flaw, ...survey.standingOf(flaw) };
  });
  const gaps = errors.map(({ path, message = "" }) => ({
    path: path && pathInRepo(path, folder),
    message: `semgrep could not finish (${clip(foldSpace(message), 120)}).`,
  }));
  const covered = scanned === undefined ? "the source" : count(scanned, "file");
  return { status: "ran", flaws, gaps: [...gaps, ...tree.gaps], covered };
}

function severityOf(
  id: string,
  { severity = "", metadata = {} }: SemgrepReport["results"][number]["extra"],
): Severity {
  if (ADVICE.test(id)) return "info";
  const stated = [metadata.severity, metadata["security-severity"], metadata.impact];
  if (stated.some((value) => typeof value === "string" && /^critical$/i.test(value)))
    return "critical";
  return SEVERITIES[severity] ?? "info";
}
